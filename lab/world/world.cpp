#include "lab/world/world.h"

#include <algorithm>

#include "lab/world/intervene.h"

namespace regionlab {
namespace {

struct Boot {};

sim::Hardware hardware_of(const Costs& costs) {
  return {costs.cores,     costs.link_latency,         costs.link_jitter, costs.link_bytes_per_second,
          costs.disk_seek, costs.disk_bytes_per_second};
}

}  // namespace

World::World(std::uint64_t seed, const Settings& settings, Timestamp start_clock, std::vector<Safeguard> disabled)
    : seed_(seed),
      settings_(std::make_shared<const Settings>(settings)),
      disabled_(std::move(disabled)),
      epoch_(start_clock),
      kernel_(seed, hardware_of(settings.costs)) {}

NodeId World::add_process(Role role, sim::HostId host, std::shared_ptr<Process> process) {
  processes_.push_back(std::move(process));
  return add_node(role, host, processes_.size() - 1);
}

NodeId World::add_member(NodeId first, sim::HostId host) {
  return add_node(role_of(first), host, process_of_[first.group][first.number - 1]);
}

NodeId World::add_node(Role role, sim::HostId host, std::size_t process) {
  const NodeId node = kernel_.add_node(static_cast<std::uint16_t>(role), host);
  process_of_.resize(std::max<std::size_t>(process_of_.size(), node.group + 1));
  process_of_[node.group].push_back(process);
  start(node, {});
  return node;
}

void World::start(NodeId node, Duration boot_time) {
  kernel_.start(node);
  booting_.push_back(node);
  const NodeId actor = kernel_.self();
  kernel_.act_as(node, kernel_.cause());
  kernel_.after(boot_time, Boot{});
  if (actor) kernel_.act_as(actor, kernel_.cause());
}

void World::post(NodeId node, Message message, EventId cause) {
  kernel_.act_as(node, cause);
  kernel_.after({}, std::move(message));
}

Process& World::edit_process(NodeId node) {
  std::shared_ptr<Process>& process = processes_[process_of_[node.group][node.number - 1]];
  if (process.use_count() > 1) [[unlikely]] {
    process = process->clone();
  }
  return *process;
}

void World::step(Journal& journal) {
  sim::Envelope envelope;
  if (take(envelope)) deliver(envelope, journal);
}

void World::deliver(const sim::Envelope& envelope, Journal& journal) {
  const Message& message = envelope.message;
  if (const auto* request = message.as<InterventionRequest>()) {
    Message answer = intervene(*this, journal, request->intervention);
    kernel_.act_as(envelope.to, kernel_.cause());
    return kernel_.after({}, request->then, std::move(answer));
  }

  const Surroundings around = surroundings(journal);
  Context context(around, envelope);
  if (booting_.empty() || !std::ranges::contains(booting_, envelope.to)) [[likely]] {
    edit_process(envelope.to).receive(context, message);
  } else if (message.as<Boot>() != nullptr) {
    std::erase(booting_, envelope.to);
    edit_process(envelope.to).start(context);
  } else {
    context.reply(sim::Unanswered{sim::Unanswered::Reason::refused, envelope.to});  // its port is not open yet
  }
  if (!kernel_.is_up(envelope.to)) forget_memory(envelope.to, journal);
}

void World::run_until(Time time, Journal& journal) {
  while (next_time() <= time) step(journal);
  kernel_.idle_until(time);
}

void World::forget_memory(NodeId node, Journal& journal) {
  const NodeId actor = kernel_.self();
  kernel_.act_as(node, kernel_.cause());
  const sim::Envelope none;
  const Surroundings around = surroundings(journal);
  Context context(around, none);
  std::erase(booting_, node);
  edit_process(node).crash(context);
  kernel_.act_as(actor, kernel_.cause());
}

EventId World::record(Journal& journal, std::string_view kind, std::vector<Field> fields) {
  const sim::Envelope none;
  const Surroundings around = surroundings(journal);
  return Context(around, none).record(kind, std::move(fields));
}

void World::set_settings(const Settings& settings) {
  settings_ = std::make_shared<const Settings>(settings);
  kernel_.set_hardware(hardware_of(settings.costs));
  for (std::size_t role = 0; role < process_of_.size(); ++role) {
    for (const NodeId node : nodes(static_cast<Role>(role))) post(node, SettingsChanged{}, kernel_.cause());
  }
}

bool World::is_running(NodeId node) const { return kernel_.is_up(node) && !std::ranges::contains(booting_, node); }

std::vector<NodeId> World::nodes(Role role) const {
  std::vector<NodeId> all(kernel_.group_size(static_cast<std::uint16_t>(role)));
  for (std::size_t index = 0; index < all.size(); ++index) all[index] = node_of(role, index + 1);
  return all;
}

}  // namespace regionlab
