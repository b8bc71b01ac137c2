#pragma once

#include <memory>

#include <tickwork/canvas/drawing.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/preview/preview.hpp>

namespace tw::preview {

/// What the person has done since the window opened.
struct Viewpoint {
  Vec2 dragged;  ///< The pointer's travel while a button was held, in pixels.
  Vec2 panned;   ///< The same, with each step divided by the zoom at the time.
  float zoom = 1;
  double seconds = 0;
  int part_steps = 0;  ///< Presses of the right arrow, less those of the left.
};

/// One kind of asset, as it is shown.
class Subject {
public:
  virtual ~Subject() = default;

  /// Of a picture, when no other is asked for.
  [[nodiscard]] virtual IVec2 natural_size() const = 0;
  /// The drawing has been begun, and its view is the size of its output. It is the same in each
  /// call.
  virtual void draw(Drawing& drawing, const Viewpoint& viewpoint) = 0;
};

/// `content` has the asset, and outlives the subject. These may throw a `Fault`.
using MakeSubject = std::unique_ptr<Subject>(Content& content, Name name,
                                             const PreviewOptions& options);

MakeSubject make_image_subject;
MakeSubject make_map_subject;
MakeSubject make_model_subject;
MakeSubject make_texture_subject;

/// Points the 2D camera so that, before any zooming, `area` just fits.
void look_at_area(Drawing& drawing, Rect area, const Viewpoint& viewpoint);

}  // namespace tw::preview
