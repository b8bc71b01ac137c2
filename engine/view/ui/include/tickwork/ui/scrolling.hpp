#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <tickwork/ui/widget.hpp>

namespace tw::ui {

/// A column that scrolls up and down. It grows to fill its parent.
class ScrollArea : public Widget {
public:
  ScrollArea() : ScrollArea("scroll") {}

  /// How far down it is, in units.
  [[nodiscard]] double offset() const { return offset_; }
  void scroll_to(double offset);
  void scroll_to_end();
  [[nodiscard]] bool at_end() const;

  bool handle(const Event& event) override;
  void paint_over(Painter& painter) override;
  void arrange_content(Rect content) override;
  void reveal(Rect area) override;

protected:
  explicit ScrollArea(std::string_view type);
  /// Says how high the contents are, and gives the part of `content` that the bar leaves.
  Rect set_extent(double height, Rect content);

private:
  [[nodiscard]] Rect thumb() const;

  double offset_ = 0;
  double extent_ = 0;
  float window_ = 0;
  std::optional<float> grip_;  ///< Where the thumb is held, from its top.
};

/// Any number of rows of one height, or of cells in a grid. Only those in sight have widgets, so
/// nothing but selecting a range costs more for a longer list.
class VirtualList : public ScrollArea {
public:
  enum class Selecting : std::uint8_t { none, one, many };

  VirtualList() : VirtualList("list") {}
  ~VirtualList() override;

  /// Fills a new, empty row with widgets. If it is empty, a row gets one label.
  std::function<void(Widget& row)> make_row;
  /// Makes a row show an item. Rows are reused, so set everything. `row.set_text` sets the label.
  std::function<void(Widget& row, std::size_t index)> bind_row;

  std::function<void()> on_select;
  std::function<void(std::size_t index)> on_activate;  ///< A double click, or Enter.
  /// The item is selected first. There is none for a click below the last.
  std::function<void(std::optional<std::size_t> index, Vec2 position)> on_item_menu;
  std::function<std::optional<DragData>(std::size_t index)> on_item_drag;

  /// Also binds the rows in sight again.
  void set_count(std::size_t count);
  [[nodiscard]] std::size_t count() const;
  /// Binds the rows in sight again, in the next `Ui::update`.
  void refresh();
  void set_row_height(float height);
  /// Above 0, items are cells of at least this width, as many to a line as fit.
  void set_cell_width(float width);
  void set_selecting(Selecting selecting);
  /// Stays at the end as items are added, unless the user has scrolled away: for a log.
  void set_follows_end(bool follows);

  /// In rising order.
  [[nodiscard]] const std::vector<std::size_t>& selection() const;
  void set_selection(std::vector<std::size_t> indices);
  /// The item that the arrow keys move from.
  [[nodiscard]] std::optional<std::size_t> current() const;
  /// Selects it alone, and scrolls to it.
  void set_current(std::size_t index);
  void scroll_to_item(std::size_t index);
  [[nodiscard]] std::optional<std::size_t> item_at(Vec2 position) const;
  [[nodiscard]] Rect item_area(std::size_t index) const;
  /// Null while it is out of sight.
  [[nodiscard]] Widget* row_of(std::size_t index) const;

  bool handle(const Event& event) override;
  [[nodiscard]] Vec2 measure_content(float available_width) override;
  void arrange_content(Rect content) override;

protected:
  explicit VirtualList(std::string_view type);

private:
  struct Items;
  std::unique_ptr<Items> items_;
};

}  // namespace tw::ui
