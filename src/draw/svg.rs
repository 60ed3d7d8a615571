//! A drawing as SVG, for pages without scripts. Colours are the page's, so they follow its theme.

use super::relief::{Corner, Patch};
use super::{Align, Beads, ColourMap, Drawing, Frame, Label, NO_SHADE, Paint, Shading, Sheet};
use super::{Style, Surface};
use glam::DVec2;
use std::collections::BTreeMap;

struct Svg {
    run: usize,
    markup: String,
}

pub fn write(drawing: &Drawing, run: usize) -> String {
    let mut svg = Svg { run, markup: String::new() };
    svg.paint(drawing);
    let Frame { width, height, .. } = drawing.frame;
    format!(
        r#"<svg viewBox="0 0 {width} {height}" aria-hidden="true" stroke-linejoin="round" stroke-linecap="round">{}</svg>"#,
        svg.markup
    )
}

/// One path for each colour, of which a gradual shading gets 33, keeps the page small.
struct Strokes<'a> {
    shading: &'a Shading,
    by_shade: Vec<String>,
}

fn coarse(shading: &Shading, shade: u8) -> u8 {
    let nearest = || ColourMap::shade((f64::from(shade) / 254.0 * 32.0).round() / 32.0);
    if shading.is_gradual() && shade != NO_SHADE { nearest() } else { shade }
}

impl<'a> Strokes<'a> {
    fn new(shading: &'a Shading) -> Self {
        Self { shading, by_shade: vec![String::new(); 256] }
    }

    fn add(&mut self, shade: u8, stroke: &str) {
        self.by_shade[usize::from(coarse(self.shading, shade))] += stroke;
    }
}

impl Svg {
    fn paths(&self, Strokes { shading, by_shade }: Strokes) -> String {
        let path = |(shade, strokes): (u8, String)| {
            let colour = self.shaded(shading, shade, 0.0);
            format!(r#"<path d="{strokes}" stroke="{colour}"/>"#)
        };
        (0..=u8::MAX).zip(by_shade).filter(|(_, strokes)| !strokes.is_empty()).map(path).collect()
    }

    fn shaded(&self, shading: &Shading, shade: u8, light: f64) -> String {
        match shading.of(shade) {
            Ok(paint) => self.colour(Some(paint.lit(paint.light + light))),
            Err(map) => format!("rgb{:?}", <(u8, u8, u8)>::from(map.rgb(shade))),
        }
    }

    fn colour(&self, paint: Option<Paint>) -> String {
        let Some(paint) = paint else { return "none".into() };
        let name = paint.colour.swatch(self.run).name;
        let (strength, opacity) = (paint.strength * 100.0, paint.opacity * 100.0);
        let mut mix = format!("color-mix(in srgb,var(--{name}) {strength:.0}%,var(--stage))");
        if paint.light != 0.0 {
            let extreme = if paint.light > 0.0 { "#fff" } else { "#000" };
            mix = format!("color-mix(in srgb,{extreme} {:.0}%,{mix})", paint.light.abs() * 100.0);
        }
        if paint.opacity < 1.0 {
            mix = format!("color-mix(in srgb,{mix} {opacity:.0}%,transparent)");
        }
        mix
    }

    fn attributes(&self, style: &Style) -> String {
        let (fill, stroke) = (self.colour(style.fill), self.colour(style.stroke));
        let dashes = if style.dashed { r#" stroke-dasharray="4 4""# } else { "" };
        format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="{:.2}"{dashes}"#, style.width)
    }
}

impl Surface for Svg {
    fn path(&mut self, points: &[DVec2], closed: bool, style: &Style) {
        let points: String = points.iter().map(|p| format!("{:.1},{:.1} ", p.x, p.y)).collect();
        let tag = if closed { "polygon" } else { "polyline" };
        self.markup += &format!(r#"<{tag} points="{points}" {}/>"#, self.attributes(style));
    }

    fn discs(&mut self, centres: &[DVec2], radius: f64, style: &Style) {
        let circle =
            |p: &DVec2| format!(r#"<circle cx="{:.1}" cy="{:.1}" r="{radius:.1}"/>"#, p.x, p.y);
        let circles: String = centres.iter().map(circle).collect();
        self.markup += &format!("<g {}>{circles}</g>", self.attributes(style));
    }

    fn beads(&mut self, beads: &Beads) {
        let mut strokes = Strokes::new(&beads.shading);
        for (centre, &shade) in beads.centres.iter().zip(&beads.shades) {
            strokes
                .add(shade, &format!("M{:.1} {:.1}h0", f64::from(centre.x), f64::from(centre.y)));
        }
        let paths = self.paths(strokes);
        self.markup += &format!(r#"<g stroke-width="{:.1}">{paths}</g>"#, 2.0 * beads.radius);
    }

    /// A line for each stretch of one colour.
    fn sheet(&mut self, Sheet { area, size, shades, shading, .. }: &Sheet) {
        let mut strokes = Strokes::new(shading);
        for (y, row) in shades.chunks(size.x as usize).enumerate() {
            let mut x = 0;
            for stretch in row.chunk_by(|&a, &b| coarse(shading, a) == coarse(shading, b)) {
                if stretch[0] != NO_SHADE {
                    strokes.add(stretch[0], &format!("M{x} {y}.5h{}", stretch.len()));
                }
                x += stretch.len();
            }
        }
        let ([x, y], [wide, tall]) =
            (area.min.to_array(), (area.size() / size.as_dvec2()).to_array());
        self.markup += &format!(
            r#"<g transform="matrix({wide:.4} 0 0 {tall:.4} {x:.1} {y:.1})" stroke-linecap="butt" shape-rendering="crispEdges">{}</g>"#,
            self.paths(strokes)
        );
    }

    /// Each facet gets one colour, and they go from far to near. To keep the page small, those
    /// of one colour that are about as near share a path.
    fn relief(&mut self, patches: &[Patch]) {
        const LAYERS: f32 = 24.0;
        let all = || {
            patches
                .iter()
                .enumerate()
                .flat_map(|(index, patch)| patch.facets().map(move |corners| (index, corners)))
        };
        let mean = |corners: &[Corner], of: fn(&Corner) -> f32| {
            corners.iter().map(of).sum::<f32>() / corners.len() as f32
        };
        let nearnesses = || {
            all()
                .map(|(_, corners)| mean(corners, |corner| corner.nearness))
                .filter(|&nearness| nearness > 0.0)
        };
        let (far, near) = (nearnesses().fold(f32::MAX, f32::min), nearnesses().fold(0.0, f32::max));
        let mut paths = BTreeMap::<_, String>::new();
        for (index, corners) in all() {
            let layer = (LAYERS * (mean(corners, |corner| corner.nearness) - far) / (near - far))
                .max(-1.0) as i32;
            let shade =
                coarse(&patches[index].shading, mean(corners, |corner| corner.shade.into()) as u8);
            let light = (25.0 * mean(corners, |corner| corner.light)).round() as i32;
            let points = corners.iter().map(|corner| {
                format!("{:.1} {:.1}", f64::from(corner.at.x), f64::from(corner.at.y))
            });
            *paths.entry((layer, index, shade, light)).or_default() +=
                &format!("M{}z", points.collect::<Vec<_>>().join(" "));
        }
        self.markup += r#"<g fill="currentColor" stroke="currentColor" stroke-width=".5">"#;
        for ((_, index, shade, light), path) in paths {
            let colour = self.shaded(&patches[index].shading, shade, f64::from(light) / 25.0);
            self.markup += &format!(r#"<path d="{path}" color="{colour}"/>"#);
        }
        self.markup += "</g>";
    }

    fn label(&mut self, label: &Label) {
        let anchor = match label.align {
            Align::Left => "start",
            Align::Centre => "middle",
            Align::Right => "end",
        };
        self.markup += &format!(
            r#"<text x="{:.1}" y="{:.1}" dy=".35em" text-anchor="{anchor}" font-size="{}" font-weight="{}" fill="{}">{}</text>"#,
            label.at.x,
            label.at.y,
            label.size,
            if label.bold { 600 } else { 400 },
            self.colour(Some(label.colour.into())),
            label.text.as_str().replace('&', "&amp;").replace('<', "&lt;"),
        );
    }
}
