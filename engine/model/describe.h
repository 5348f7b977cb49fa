// Descriptors and regions in the very words that HBase prints them with, for the shell and for exceptions' texts.
#pragma once

#include <string>

#include "engine/model/region_info.h"
#include "engine/model/schema.h"

namespace regionlab {

// As BLOOMFILTER takes it.
std::string name_of(BloomType bloom);

// "{NAME => 'f', INDEX_BLOCK_ENCODING => 'NONE', VERSIONS => '1', ...}"
std::string to_string(const FamilyDescriptor& family);

// ", {TABLE_ATTRIBUTES => {...}}"
std::string attributes_to_string(const TableDescriptor& table);

// The name in quotes, the attributes, and the families.
std::string to_string(const TableDescriptor& table);

// "{ENCODED => ..., NAME => '...', STARTKEY => '', ENDKEY => 'm'}"
std::string to_string(const RegionInfo& region);

}  // namespace regionlab
