// Makes the model of a cluster, a slice at a time: going through 20,000 regions takes several frames.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "gui/model/cluster/chip_placer.h"

namespace regionlab::gui {

class ClusterSurvey {
 public:
  // True once the model is whole. The run must stay where it is until then.
  bool work(const Timeline& timeline, const Chronicle& chronicle);
  ClusterModel take() { return std::move(cluster_); }

 private:
  enum class Stage : std::uint8_t { groups, servers, absences, storage, traffic };

  Stage stage_ = Stage::groups;
  std::vector<Service> services_;  // see recent_services()
  ChipPlacer chips_;
  ClusterModel cluster_;
};

}  // namespace regionlab::gui
