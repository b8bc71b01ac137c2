#include <algorithm>
#include <cstdlib>

#include <tickwork/core/fault.hpp>
#include <tickwork/core/log.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/render/renderer.hpp>

#include "passes/atlas_pass.hpp"
#include "passes/quad_pass.hpp"
#include "passes/readback_pass.hpp"
#include "passes/rewind_pass.hpp"
#include "scene/scene_renderer.hpp"
#include "surface.hpp"
#include "swapchain.hpp"

namespace tw {
namespace {

std::string_view environment_setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::optional<RenderProfile> asked_profile(const RendererOptions& options) {
  const std::string_view name = environment_setting("TICKWORK_RENDERER");
  if (options.profile || name.empty()) return options.profile;
  if (const auto named = parse_render_profile(name)) return named;
  throw gpu::Error{{.code = "render.unknown_profile",
                    .message = concat({"TICKWORK_RENDERER is '", name, "', which is no profile"}),
                    .remedy = suggest_name(name, render_profile_names)}};
}

std::string read_kept_pipelines(const std::string& path) {
  constexpr std::size_t most_bytes = std::size_t{256} << 20U;
  return path.empty() ? "" : real_file_system().read(path, most_bytes).value_or("");
}

template <class Body>
auto catching_gpu_errors(Body body) -> decltype(body()) {
  try {
    return body();
  } catch (const gpu::Error& error) {
    return failure(error.diagnostic);
  }
}

}  // namespace

class Renderer::Implementation {
public:
  explicit Implementation(const RendererOptions& options)
      : instance_(options.window_extensions,
                  options.validate || environment_setting("TICKWORK_VALIDATE") == "1"),
        surface_(instance_, options),
        device_(instance_, surface_.get(), environment_setting("TICKWORK_GPU"),
                read_kept_pipelines(options.pipeline_cache_path)),
        swapchain_(device_, surface_.get()),
        cache_path_(options.pipeline_cache_path),
        profile_(gpu::choose_profile(device_.features(), RenderProfile::advanced).profile) {
    for (std::size_t index = 0; index < gpu::frames_in_flight; ++index)
      frames_.emplace_back(device_);
    if (const auto asked = asked_profile(options)) set_profile(*asked);
  }
  ~Implementation() {
    device_.wait_idle();
    keep_pipelines();
  }
  Implementation(const Implementation&) = delete;
  Implementation& operator=(const Implementation&) = delete;

  bool present(const Drawing& drawing) {
    TW_ASSERT(surface_.get() != VK_NULL_HANDLE, "this renderer has no window");
    gpu::Frame& frame = next_frame();
    const gpu::ImageShape shape = shape_of(drawing);
    gpu::Image* image = swapchain_.acquire({shape.width, shape.height}, frame.image_ready());
    if (image == nullptr) return false;
    gpu::RenderGraph graph;
    add_passes(graph, frame, drawing, graph.import(*image, gpu::Use::present));
    graph.record(frame.begin(), transients_);
    frame.submit(swapchain_.drawn());
    swapchain_.present();
    return true;
  }

  ImageAsset capture(const Drawing& drawing) {
    gpu::Frame& frame = next_frame();
    gpu::RenderGraph graph;
    const gpu::ImageId target = graph.transient(offscreen_shape(drawing));
    add_passes(graph, frame, drawing, target);
    readback_.add_to(graph, target);
    graph.record(frame.begin(), transients_);
    frame.submit(VK_NULL_HANDLE);
    frame.wait();
    return readback_.image();
  }

  void rehearse(const Drawing& drawing) {
    gpu::Frame& frame = next_frame();
    gpu::RenderGraph graph;
    const gpu::ImageId target = graph.transient(offscreen_shape(drawing));
    add_passes(graph, frame, drawing, target);
    graph.add({.name = "discard",
               .needs = {{target, gpu::Use::copy_from}},
               .record = [](VkCommandBuffer, const gpu::RenderGraph&) {},
               .has_side_effect = true});
    graph.record(frame.begin(), transients_);
    frame.submit(VK_NULL_HANDLE);
  }

  [[nodiscard]] gpu::Instance& instance() { return instance_; }
  [[nodiscard]] const gpu::Device& device() const { return device_; }
  [[nodiscard]] RenderProfile profile() const { return profile_; }

  void set_profile(RenderProfile wanted) {
    const gpu::ProfileChoice choice = gpu::choose_profile(device_.features(), wanted);
    profile_ = choice.profile;
    if (profile_ == wanted) return;
    log(Severity::warning,
        {"'", device_.name(), "' lacks ", choice.lacks, ", so it draws with the ",
         name_of(profile_), " profile and not ", name_of(wanted)});
  }

  [[nodiscard]] RenderStats stats() const {
    RenderStats all = stats_;
    if (scene_ && drew_scene_) scene_->add_gpu_counts(all);
    all.pipelines = device_.pipeline_cache().pipeline_count();
    all.pipeline_cache_restored = device_.pipeline_cache().was_restored();
    return all;
  }

private:
  void keep_pipelines() const {
    const gpu::PipelineCache& cache = device_.pipeline_cache();
    if (cache_path_.empty() || cache.pipeline_count() == 0) return;
    const Result<> kept = real_file_system().write_atomically(cache_path_, cache.bytes());
    if (!kept) log(Severity::warning, {"the pipeline cache was not kept: ", kept.error().message});
  }

  static gpu::ImageShape shape_of(const Drawing& drawing) {
    return {.width = static_cast<std::uint32_t>(drawing.output_size().x),
            .height = static_cast<std::uint32_t>(drawing.output_size().y)};
  }

  [[nodiscard]] gpu::ImageShape offscreen_shape(const Drawing& drawing) const {
    const gpu::ImageShape shape = shape_of(drawing);
    const std::uint32_t limit = device_.limits().maxImageDimension2D;
    if (std::min(shape.width, shape.height) > 0 && std::max(shape.width, shape.height) <= limit) {
      return shape;
    }
    throw gpu::Error{{.code = "render.bad_size",
                      .message = concat({"cannot draw a picture of ", drawing.output_size().x,
                                         " by ", drawing.output_size().y, " pixels"}),
                      .remedy = concat({"Keep each side between 1 and ", limit, "."})}};
  }

  gpu::Frame& next_frame() {
    gpu::Frame& frame = frames_[frame_count_++ % frames_.size()];
    frame.wait();
    frame.recycle();
    return frame;
  }

  void add_passes(gpu::RenderGraph& graph, gpu::Frame& frame, const Drawing& drawing,
                  gpu::ImageId target) {
    stats_ = {};
    const gpu::ImageId atlas = atlas_.add_to(graph, frame, drawing.atlas());
    quads_.load(frame, drawing, graph.image(atlas));
    const bool rewinds = drawing.rewind.strength > 0;
    const gpu::ImageId world = rewinds ? graph.transient(graph.shape(target)) : target;
    drew_scene_ = drawing.scene_3d != nullptr;
    if (drew_scene_) {
      if (!scene_) scene_ = std::make_unique<gpu::SceneRenderer>(device_, samplers_, stats_);
      scene_->add_to(graph, frame, drawing, profile_, atlas, world);
    }
    quads_.add_world(graph, atlas, world);
    if (rewinds) rewind_.add_to(graph, frame, drawing, world, target);
    quads_.add_screen(graph, atlas, target);
  }

  gpu::Instance instance_;
  gpu::Surface surface_;
  gpu::Device device_;
  gpu::Swapchain swapchain_;
  std::vector<gpu::Frame> frames_;
  std::size_t frame_count_ = 0;
  std::string cache_path_;
  RenderProfile profile_;
  RenderStats stats_;
  gpu::Samplers samplers_{device_};
  gpu::TransientImages transients_{device_};
  gpu::AtlasPass atlas_{device_};
  gpu::QuadPass quads_{device_, samplers_, stats_};
  gpu::RewindPass rewind_{device_, samplers_, stats_};
  gpu::ReadbackPass readback_{device_};
  std::unique_ptr<gpu::SceneRenderer> scene_;  ///< Made by the first frame that has any 3D.
  bool drew_scene_ = false;
};

Renderer::Renderer(std::unique_ptr<Implementation> implementation)
    : implementation_(std::move(implementation)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create(const RendererOptions& options) {
  return catching_gpu_errors(
      [&]() -> Result<Renderer> { return Renderer(std::make_unique<Implementation>(options)); });
}

Result<bool> Renderer::present(const Drawing& drawing) {
  return catching_gpu_errors([&]() -> Result<bool> { return implementation_->present(drawing); });
}

Result<ImageAsset> Renderer::capture(const Drawing& drawing) {
  return catching_gpu_errors(
      [&]() -> Result<ImageAsset> { return implementation_->capture(drawing); });
}

Result<> Renderer::rehearse(const Drawing& drawing) {
  return catching_gpu_errors([&]() -> Result<> {
    implementation_->rehearse(drawing);
    return {};
  });
}

std::string Renderer::device_name() const { return std::string(implementation_->device().name()); }

RenderProfile Renderer::profile() const { return implementation_->profile(); }

void Renderer::set_profile(RenderProfile wanted) { implementation_->set_profile(wanted); }

RenderStats Renderer::stats() const { return implementation_->stats(); }

std::vector<std::string> Renderer::take_validation_messages() {
  return implementation_->instance().take_validation_messages();
}

}  // namespace tw
