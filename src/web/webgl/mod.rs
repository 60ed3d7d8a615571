//! Paints with WebGL2. A browser allows a page only a few contexts, so each renderer serves all the
//! page's labs: it paints on a canvas of its own, which is then copied to the lab's. Sprites and
//! meshes have a context each, since only meshes need multisampling and a depth buffer.

mod meshes;
mod sprites;

pub use meshes::{rejects_moving_scenes, try_paint_scene};
pub use sprites::try_paint_sprites;

use draw::LookupTable;
use glam::IVec2;
use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlProgram};

/// The width of the texture that holds a [`LookupTable`].
const LOOKUP_TABLE_WIDTH: i32 = 256;

/// Without a graphics card the browser emulates one, far more slowly than our own rasteriser
/// paints. WebGL is judged too slow after this many slow frames in a row.
const MAX_SLOW_FRAMES: u32 = 3;

/// A new canvas that is not in the page.
pub fn create_canvas() -> Option<HtmlCanvasElement> {
    Some(web_sys::window()?.document()?.create_element("canvas").ok()?.unchecked_into())
}

trait Renderer: Sized {
    /// A renderer with a context of its own, if the browser gives a suitable one.
    fn new() -> Option<Self>;
    fn context(&self) -> &Context;
}

/// The state of a renderer that all the labs of a page share.
enum Shared<R> {
    NotCreated,
    /// The browser gave no suitable context.
    Unavailable,
    Ready(R),
}

impl<R: Renderer> Shared<R> {
    /// The renderer, which is created on first use.
    fn renderer(&mut self) -> Option<&mut R> {
        let must_create = match self {
            Self::NotCreated => true,
            Self::Unavailable => false,
            // A lost context takes all its resources with it, so it is replaced and not restored.
            Self::Ready(renderer) => renderer.context().gl.is_context_lost(),
        };
        if must_create {
            *self = R::new().map_or(Self::Unavailable, Self::Ready);
        }
        match self {
            Self::Ready(renderer) => Some(renderer),
            _ => None,
        }
    }
}

/// The number of slow frames in a row, up to now.
#[derive(Default)]
struct SlowFrames(u32);

impl SlowFrames {
    /// Counts a frame, and returns true if it shows that WebGL is too slow.
    fn record(&mut self, is_slow: bool) -> bool {
        self.0 = if is_slow { self.0 % MAX_SLOW_FRAMES + 1 } else { 0 };
        self.0 == MAX_SLOW_FRAMES
    }
}

/// A WebGL2 context with its canvas. It blends colours that are premultiplied by their opacity, and
/// has a lookup table on texture unit 0.
struct Context {
    canvas: HtmlCanvasElement,
    gl: Gl,
}

impl Context {
    /// Creates a context, whose attributes are given as JSON.
    fn new(attributes: &str) -> Option<Self> {
        let canvas = create_canvas()?;
        let attributes = js_sys::JSON::parse(attributes).ok()?;
        let context = canvas.get_context_with_context_options("webgl2", &attributes).ok()??;
        let gl: Gl = context.unchecked_into();

        gl.bind_texture(Gl::TEXTURE_2D, gl.create_texture().as_ref());
        gl.tex_storage_2d(Gl::TEXTURE_2D, 1, Gl::RGBA8, LOOKUP_TABLE_WIDTH, 1);
        gl.enable(Gl::BLEND);
        gl.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        Some(Self { canvas, gl })
    }

    /// Compiles and links two shaders from one source. The vertex shader has the macro `VERTEX`
    /// defined, and both have the macro `variant`.
    fn link_program(&self, source: &str, variant: &str) -> Option<WebGlProgram> {
        let gl = &self.gl;
        let program = gl.create_program()?;
        for (kind, stage) in [(Gl::VERTEX_SHADER, "VERTEX"), (Gl::FRAGMENT_SHADER, "FRAGMENT")] {
            let shader = gl.create_shader(kind)?;
            let text = format!("#version 300 es\n#define {stage}\n#define {variant}\n{source}");
            gl.shader_source(&shader, &text);
            gl.compile_shader(&shader);
            gl.attach_shader(&program, &shader);
        }
        gl.link_program(&program);
        gl.get_program_parameter(&program, Gl::LINK_STATUS).is_truthy().then_some(program)
    }

    /// Makes the canvas at least `min_size`, and returns its size, unless the browser cannot
    /// provide that. It never shrinks, since labs of several sizes take turns and resizing is slow.
    fn grow_canvas(&self, min_size: IVec2) -> Option<IVec2> {
        let old_size = IVec2::new(self.canvas.width() as i32, self.canvas.height() as i32);
        let size = min_size.max(old_size);
        if size != old_size {
            self.canvas.set_width(size.x as u32);
            self.canvas.set_height(size.y as u32);
        }
        let provided = IVec2::new(self.gl.drawing_buffer_width(), self.gl.drawing_buffer_height());
        (size == provided).then_some(size)
    }

    fn upload_colours(&self, colours: &LookupTable) -> Option<()> {
        let outcome = self.gl.tex_sub_image_2d_with_i32_and_i32_and_u32_and_type_and_opt_u8_array(
            Gl::TEXTURE_2D,
            0,
            0,
            0,
            LOOKUP_TABLE_WIDTH,
            1,
            Gl::RGBA,
            Gl::UNSIGNED_BYTE,
            Some(colours.as_flattened()),
        );
        outcome.ok()
    }
}
