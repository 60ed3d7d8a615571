//! Paints sprites.

use super::{Context, Renderer, Shared, SlowFrames};
use bytemuck::cast_slice;
use draw::{LookupTable, Sprites};
use glam::IVec2;
use js_sys::Date;
use std::cell::RefCell;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlBuffer, WebGlProgram};

const SHADER_SOURCE: &str = include_str!("sprites.glsl");

// The locations of the vertex attributes in the shader.
const CENTRE_LOCATION: u32 = 0;
const COLOUR_INDEX_LOCATION: u32 = 1;

/// The largest radius of a sprite, in pixels. Graphics cards differ in the widest point that they
/// can draw, and all of them manage this.
const MAX_RADIUS: f32 = 30.0;

/// The time in milliseconds above which a frame is slow: roughly what the rasteriser would take.
fn slow_frame_time(sprite_count: usize) -> f64 {
    (2.0 + sprite_count as f64 / 2000.0).min(15.0)
}

thread_local! {
    static SHARED: RefCell<Shared<SpriteRenderer>> = const { RefCell::new(Shared::NotCreated) };
}

/// Paints the sprites in the top left `screen_size` pixels of a canvas, and calls `copy` with it.
/// Returns false if WebGL2 cannot paint them, or has proved too slow for so many.
pub fn try_paint_sprites(
    sprites: &Sprites,
    colours: &LookupTable,
    pixel_ratio: f32,
    screen_size: IVec2,
    copy: impl FnOnce(&HtmlCanvasElement),
) -> bool {
    SHARED.with_borrow_mut(|shared| {
        let Some(renderer) = shared.renderer() else { return false };
        let count = sprites.centres.len();
        let is_suitable =
            sprites.radius as f32 * pixel_ratio <= MAX_RADIUS && count < renderer.sprite_limit;

        let started = Date::now();
        if !is_suitable || renderer.paint(sprites, colours, pixel_ratio, screen_size).is_none() {
            return false;
        }
        copy(&renderer.context.canvas);
        if renderer.slow_frames.record(Date::now() - started > slow_frame_time(count)) {
            renderer.sprite_limit = count / 2;
        }
        true
    })
}

struct SpriteRenderer {
    context: Context,
    program: WebGlProgram,
    centres: WebGlBuffer,
    colour_indices: WebGlBuffer,
    slow_frames: SlowFrames,
    /// WebGL has proved too slow for this many sprites or more.
    sprite_limit: usize,
}

impl Renderer for SpriteRenderer {
    fn new() -> Option<Self> {
        let context = Context::new(r#"{ "antialias": false, "depth": false }"#)?;
        let gl = &context.gl;
        let program = context.link_program(SHADER_SOURCE, "COLOUR_PASS")?;
        gl.use_program(Some(&program));
        Some(Self {
            program,
            centres: create_attribute(gl, CENTRE_LOCATION, 2, Gl::FLOAT)?,
            colour_indices: create_attribute(gl, COLOUR_INDEX_LOCATION, 1, Gl::UNSIGNED_BYTE)?,
            slow_frames: SlowFrames::default(),
            sprite_limit: usize::MAX,
            context,
        })
    }

    fn context(&self) -> &Context {
        &self.context
    }
}

impl SpriteRenderer {
    fn paint(
        &self,
        sprites: &Sprites,
        colours: &LookupTable,
        pixel_ratio: f32,
        screen_size: IVec2,
    ) -> Option<()> {
        let gl = &self.context.gl;
        let size = self.context.grow_canvas(screen_size)?;
        gl.viewport(0, 0, size.x, size.y);
        gl.clear(Gl::COLOR_BUFFER_BIT);

        let uniform = |name| gl.get_uniform_location(&self.program, name);
        gl.uniform1f(uniform("radius").as_ref(), sprites.radius as f32 * pixel_ratio);
        gl.uniform1f(uniform("pixel_ratio").as_ref(), pixel_ratio);
        gl.uniform2f(uniform("screen_size").as_ref(), size.x as f32, size.y as f32);

        self.context.upload_colours(colours)?;
        self.upload_attribute(&self.centres, cast_slice(&sprites.centres));
        self.upload_attribute(&self.colour_indices, &sprites.colour_indices);
        gl.draw_arrays(Gl::POINTS, 0, sprites.centres.len() as i32);
        Some(())
    }

    fn upload_attribute(&self, buffer: &WebGlBuffer, bytes: &[u8]) {
        self.context.gl.bind_buffer(Gl::ARRAY_BUFFER, Some(buffer));
        self.context.gl.buffer_data_with_u8_array(Gl::ARRAY_BUFFER, bytes, Gl::STREAM_DRAW);
    }
}

/// Creates the buffer for a vertex attribute that has `components` numbers of one type.
fn create_attribute(
    gl: &Gl,
    location: u32,
    components: i32,
    data_type: u32,
) -> Option<WebGlBuffer> {
    let buffer = gl.create_buffer()?;
    gl.bind_buffer(Gl::ARRAY_BUFFER, Some(&buffer));
    gl.vertex_attrib_pointer_with_i32(location, components, data_type, false, 0, 0);
    gl.enable_vertex_attrib_array(location);
    Some(buffer)
}
