#include <algorithm>
#include <cstdlib>
#include <list>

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

/// What the GPU keeps of one drawing's assets from frame to frame.
struct Residence {
  explicit Residence(const gpu::Device& device) : atlas(device) {}

  gpu::AtlasPass atlas;
  std::unique_ptr<gpu::SceneRenderer> scene;  ///< Made by the first frame that has any 3D.
};

/// An inset's picture, which is kept until the inset changes.
struct KeptInset {
  KeptInset(const gpu::Device& device, const Drawing* of) : drawing(of), residence(device) {}

  const Drawing* drawing;
  Residence residence;
  std::optional<gpu::Image> image;
  /// The atlas tells a new drawing from an old one that had the same address.
  std::pair<std::uint64_t, std::uint64_t> atlas_and_revision;
};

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
    const gpu::InsetImages insets = draw_insets(drawing);
    gpu::Frame& frame = next_frame();
    const gpu::ImageShape shape = shape_of(drawing);
    gpu::Image* image = swapchain_.acquire({shape.width, shape.height}, frame.image_ready());
    if (image == nullptr) return false;
    gpu::RenderGraph graph;
    add_passes(graph, frame, drawing, main_, insets, graph.import(*image, gpu::Use::present));
    graph.record(frame.begin(), transients_);
    frame.submit(swapchain_.drawn());
    swapchain_.present();
    return true;
  }

  ImageAsset capture(const Drawing& drawing) {
    const gpu::InsetImages insets = draw_insets(drawing);
    gpu::Frame& frame = next_frame();
    gpu::RenderGraph graph;
    const gpu::ImageId target = graph.transient(offscreen_shape(drawing));
    add_passes(graph, frame, drawing, main_, insets, target);
    readback_.add_to(graph, target);
    graph.record(frame.begin(), transients_);
    frame.submit(VK_NULL_HANDLE);
    frame.wait();
    return readback_.image();
  }

  void rehearse(const Drawing& drawing) {
    const gpu::InsetImages insets = draw_insets(drawing);
    gpu::Frame& frame = next_frame();
    gpu::RenderGraph graph;
    const gpu::ImageId target = graph.transient(offscreen_shape(drawing));
    add_passes(graph, frame, drawing, main_, insets, target);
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
    if (drew_scene_) main_.scene->add_gpu_counts(all);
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

  gpu::InsetImages draw_insets(const Drawing& drawing) {
    gpu::InsetImages images;
    for (const DrawList* list :
         {&drawing.world_list, &drawing.screen_list, &drawing.overlay_list}) {
      for (const Inset& inset : list->insets) images[inset.drawing] = &draw_inset(inset);
    }
    // One that is out of sight may come back, as a tab does. More are more likely gone for good.
    while (insets_.size() > images.size() + 1) {
      device_.wait_idle();
      insets_.pop_back();
    }
    return images;
  }

  gpu::Image& draw_inset(const Inset& inset) {
    const Drawing& drawing = *inset.drawing;
    auto kept = std::ranges::find(insets_, &drawing, &KeptInset::drawing);
    if (kept == insets_.end()) kept = insets_.emplace(kept, device_, &drawing);
    insets_.splice(insets_.begin(), insets_, kept);
    const std::pair version(drawing.atlas().generation(), inset.revision);
    if (kept->image && kept->atlas_and_revision == version) return *kept->image;
    TW_ASSERT(drawing.world_list.insets.empty() && drawing.screen_list.insets.empty() &&
                  drawing.overlay_list.insets.empty(),
              "an inset cannot have insets of its own");

    // Like a page of the atlas, so that one shader samples both; with room to grow in a resize.
    const gpu::ImageShape wanted = offscreen_shape(drawing);
    const std::uint32_t side = std::min((std::max(wanted.width, wanted.height) + 127) / 128 * 128,
                                        device_.limits().maxImageDimension2D);
    gpu::Frame& frame = next_frame();
    if (!kept->image || kept->image->shape().width != side) {
      device_.wait_idle();
      kept->image.emplace(device_,
                          gpu::ImageShape{.width = side, .height = side, .array_layers = 1},
                          VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    }
    gpu::RenderGraph graph;
    add_passes(graph, frame, drawing, kept->residence, {}, graph.import(*kept->image));
    graph.record(frame.begin(), transients_);
    frame.submit(VK_NULL_HANDLE);
    kept->atlas_and_revision = version;
    return *kept->image;
  }

  void add_passes(gpu::RenderGraph& graph, gpu::Frame& frame, const Drawing& drawing,
                  Residence& residence, const gpu::InsetImages& insets, gpu::ImageId target) {
    stats_ = {};
    const gpu::ImageId atlas = residence.atlas.add_to(graph, frame, drawing.atlas());
    quads_.load(graph, frame, drawing, atlas, insets);
    const bool rewinds = drawing.rewind.strength > 0;
    const gpu::ImageId world = rewinds ? graph.transient(graph.shape(target)) : target;
    drew_scene_ = drawing.scene_3d != nullptr && &residence == &main_;
    if (drawing.scene_3d != nullptr) {
      if (!residence.scene)
        residence.scene = std::make_unique<gpu::SceneRenderer>(device_, samplers_, stats_);
      residence.scene->add_to(graph, frame, drawing, profile_, atlas, world);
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
  gpu::QuadPass quads_{device_, samplers_, stats_};
  gpu::RewindPass rewind_{device_, samplers_, stats_};
  gpu::ReadbackPass readback_{device_};
  Residence main_{device_};
  std::list<KeptInset> insets_;  ///< The one that was shown last comes first.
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
