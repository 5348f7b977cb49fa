// Lays store files out in a row, as wide as their bytes, and makes them glide when the row changes.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gui/model/geometry.h"

namespace regionlab::gui {

struct FileRow {
  std::vector<Rect> files;
  float split_line = 0;
  bool is_to_scale = false;  // or else the split is too far off, and its line stands at the row's end
  float per_byte = 0, narrowest = 0, gap = 0;

  float width_of(std::int64_t size) const { return std::max(real(size) * per_byte, narrowest); }
};

// From the left, in the order given. The scale changes in steps, so that a file keeps its width while others come.
FileRow lay_out_files(std::span<const std::int64_t> sizes, std::optional<std::int64_t> split_at, const Rect& area);

// It moves in real time, so that even a compaction that takes no time to speak of can be followed.
class FileMotion {
 public:
  // Starts a frame. With `jumps`, or for another `scene`, everything is at once in its place.
  void advance(float seconds, std::uint64_t scene, bool jumps);
  // Where to draw it in this frame. One that is new comes from `origin`.
  Rect place(const std::string& name, const Rect& target, const Rect& origin);
  bool is_moving() const { return moving_; }

 private:
  std::map<std::string, Rect> places_, earlier_;
  std::uint64_t scene_ = 0;
  float pull_ = 1;
  bool moving_ = false;
};

}  // namespace regionlab::gui
