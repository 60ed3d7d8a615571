// Both shaders for sprites. `brightness` and `coverage` in draw/rasteriser/sprites.rs have the
// same formulas.

precision highp float;
uniform float radius;

#ifdef VERTEX
layout(location = 0) in vec2 centre;
layout(location = 1) in float colour_index;
uniform float pixel_ratio;
uniform vec2 screen_size;
uniform sampler2D colours;
flat out vec3 colour;
flat out vec2 window_centre;

void main() {
  window_centre = vec2(centre.x * pixel_ratio, screen_size.y - centre.y * pixel_ratio);
  colour = texelFetch(colours, ivec2(colour_index, 0), 0).rgb;
  gl_Position = vec4(2.0 * window_centre / screen_size - 1.0, 0.0, 1.0);
  gl_PointSize = 2.0 * radius + 1.5;
}
#else
flat in vec3 colour;
flat in vec2 window_centre;
out vec4 pixel;

void main() {
  vec2 offset = (gl_FragCoord.xy - window_centre) * vec2(1.0, -1.0);
  float shading_strength = clamp((radius - 1.5) / 3.0, 0.0, 1.0);
  vec2 from_highlight = offset / radius + 0.35;
  float rim = clamp(length(offset) - 0.93 * radius + 1.0, 0.0, 1.0);
  float brightness = 1.0 + shading_strength * (0.13 - 0.15 * dot(from_highlight, from_highlight) - 0.12 * rim);
  float coverage = clamp(radius + 0.5 - length(offset), 0.0, 1.0);
  pixel = vec4(min(colour * brightness, 1.0), 1.0) * coverage;
}
#endif
