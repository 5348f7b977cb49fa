// How keys, cells and files are spelled in the views of a region's insides.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/text.h"
#include "engine/store/cell_view.h"
#include "gui/model/selection.h"

namespace regionlab::gui {

// UTF-8 as it is, and anything else as the shell prints it. What is far too long for any screen is cut.
std::string legible(BytesView bytes);
// "cf:name", or "cf:*" for a marker that covers the family.
std::string column_of(BytesView family, BytesView qualifier, CellType type);
// A time of day in UTC, as in the shell, or else the number that the writer chose.
std::string format_timestamp(Timestamp timestamp);
// HBase's name for it, such as "DeleteColumn".
std::string_view name_of(CellType type);
// "cf:name = Ada", or "DeleteColumn cf:name".
std::string summary_of(const store::CellView& cell);
SelectedCell selection_of(const TableName& table, const store::CellView& cell);

// The first digits of the HFile that a name stands for, which references and links to it share.
std::string short_name(std::string_view file);
bool is_reference_name(std::string_view file);
inline bool is_borrowed_name(std::string_view file) { return file.contains('=') || is_reference_name(file); }
// "HFile 3fa9c1", "Reference to 3fa9c1" or "Link to 3fa9c1".
Text title_of_file(std::string_view file);

// "1 file", "3,412 files".
Text counted(std::int64_t count, std::string_view one, std::string_view many, std::string_view chinese);
inline Text count_files(std::int64_t count) { return counted(count, "file", "files", "个文件"); }
inline Text count_cells(std::int64_t count) { return counted(count, "cell", "cells", "个单元格"); }
inline Text count_edits(std::int64_t count) { return counted(count, "edit", "edits", "条修改"); }

}  // namespace regionlab::gui
