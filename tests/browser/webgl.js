// Scripts that run in a page before ours, and change what it finds of WebGL2.

export function withoutWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
    return kind === "2d" ? getContext.call(this, kind, ...options) : null;
  };
}

/** Lists the context of every call that draws meshes, in `window.meshCalls`. */
export function watchMeshCalls() {
  const { drawElements } = WebGL2RenderingContext.prototype;
  window.meshCalls = [];
  WebGL2RenderingContext.prototype.drawElements = function (...args) {
    window.meshCalls.push(this);
    drawElements.apply(this, args);
  };
}

/** Gives the browser's emulator the name of a graphics card, so that meshes are painted with it. */
export function poseAsGraphicsCard() {
  const { getParameter } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    return name === this.RENDERER ? "A graphics card" : getParameter.call(this, name);
  };
}

/** Replaces a part of the shaders' source. */
export function alterShaders([pattern, replacement]) {
  const { shaderSource } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
    shaderSource.call(this, shader, source.replace(new RegExp(pattern), replacement));
  };
}
