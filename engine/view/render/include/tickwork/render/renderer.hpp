#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/content/assets.hpp>
#include <tickwork/core/result.hpp>
#include <tickwork/render/profile.hpp>

namespace tw {

struct RendererOptions {
  /// What the window system needs of the Vulkan instance. Empty for drawing with no window.
  std::vector<const char*> window_extensions;
  /// Makes the window's surface for an instance. Both handles are opaque outside Vulkan.
  std::function<Result<std::uint64_t>(void* instance)> make_surface;
  /// Runs under the validation layer, as does setting TICKWORK_VALIDATE to 1.
  bool validate = false;
  /// The highest to use. With none, that which TICKWORK_RENDERER names, or else the device's best.
  std::optional<RenderProfile> profile;
  /// Where compiled pipelines are kept between runs. Its folder must exist. Empty for nowhere.
  std::string pipeline_cache_path;
};

struct RenderStats {
  std::size_t quads = 0;
  int draw_calls = 0;
  std::size_t triangles = 0;  ///< That culling left for the camera, each counted once.
  std::size_t shadow_triangles = 0;
  std::size_t instances_sent = 0;  ///< Meshes whose place or look was copied to the GPU.
  int pipelines = 0;               ///< Made since the start.
  bool pipeline_cache_restored = false;
};

/// Turns drawings into pixels, with Vulkan 1.3. After a failed call, destroy it.
class Renderer {
public:
  /// Takes the fastest kind of device that will do, among those whose name contains the text of
  /// TICKWORK_GPU. Fails with "vulkan.missing" if there is none. The window must outlive it.
  [[nodiscard]] static Result<Renderer> create(const RendererOptions& options = {});
  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;
  ~Renderer();

  /// Shows the drawing in the window, waiting for the display if two frames are queued already.
  /// False if the window took no picture, as when it is hidden or being resized.
  [[nodiscard]] Result<bool> present(const Drawing& drawing);
  /// Draws with no window, and waits for the pixels.
  [[nodiscard]] Result<ImageAsset> capture(const Drawing& drawing);
  /// Draws with no window, and neither waits nor keeps the pixels: for timing the CPU's share.
  [[nodiscard]] Result<> rehearse(const Drawing& drawing);

  [[nodiscard]] std::string device_name() const;
  [[nodiscard]] RenderProfile profile() const;
  /// Falls back, with a warning in the log that says why, if the device cannot do `wanted`.
  void set_profile(RenderProfile wanted);
  /// Of the last frame. If the GPU did the culling, this waits for it.
  [[nodiscard]] RenderStats stats() const;
  /// The validation layer's warnings and errors since the last call. Each is logged too.
  [[nodiscard]] std::vector<std::string> take_validation_messages();

private:
  class Implementation;
  explicit Renderer(std::unique_ptr<Implementation> implementation);

  std::unique_ptr<Implementation> implementation_;
};

/// The bytes of a PNG file.
[[nodiscard]] std::string encode_png(const ImageAsset& image);

}  // namespace tw
