#include "tests/cluster/application.h"

#include <doctest/doctest.h>

#include "lab/world/intervene.h"

namespace regionlab::test {
namespace {

constexpr Duration kPatience = 60_min;

struct Begin {
  Application::Ticket ticket = 0;
  Operation operation;
};
struct Ended {
  Application::Ticket ticket = 0;
  Time began;
};
struct ScannerIs {
  SlotId scanner = 0;
};

struct Program : CopyableProcess<Program> {
  explicit Program(const ClientSettings& settings) : libraries{client::Client(settings)} {}

  void start(Context&) override {}
  void crash(Context&) override {}
  void receive(Context& context, const Message& message) override {
    if (libraries.client.receive(context, message) || libraries.loader.receive(context, libraries.client, message) ||
        libraries.session.receive(context, message)) {
      return;
    }
    if (const auto* begin = message.as<Begin>())
      begin->operation(context, libraries, Ended{begin->ticket, context.now()});
    if (const auto* ended = message.as<Ended>()) {
      answers[ended->ticket].push_back({context.answer(), context.now() - ended->began});
    }
    session_expired |= message.as<coordinator::SessionExpired>() != nullptr;
  }

  Libraries libraries;
  std::map<Application::Ticket, std::vector<Outcome>> answers;
  bool session_expired = false;
};

void step_until(Lab& lab, const auto& is_done) {
  const Time deadline = lab.world.now() + kPatience;
  while (!is_done()) {
    if (lab.world.next_time() > deadline) FAIL("what the test waits for never happens");
    lab.world.step(lab.journal);
  }
}

}  // namespace

std::string Outcome::verdict() const {
  const auto* failure = answer.as<Failure>();
  return failure == nullptr ? "OK" : std::string(name_of(failure->exception));
}

std::string Outcome::message() const { return as<Failure>().message; }

std::string Outcome::value() const {
  const auto* result = answer.as<Result>();
  if (result == nullptr) return verdict();
  return result->row.cells.empty() ? "" : result->row.cells.front().value;
}

void Outcome::require(bool is_expected) const {
  if (is_expected) return;
  const auto* failure = answer.as<Failure>();
  FAIL("the answer is " << (failure != nullptr ? to_string(*failure) : std::string(answer.type_name())));
}

Mutation put_of(Bytes row, Bytes value, Durability durability) {
  return {.row = std::move(row),
          .cells = {{.family = "f", .qualifier = "q", .value = std::move(value)}},
          .durability = durability};
}

Mutation increment_of(Bytes row) {
  Mutation increment = put_of(std::move(row), long_to_bytes(1));
  increment.kind = MutationKind::increment;
  return increment;
}

Operation mutate(TableName table, Mutation mutation) {
  return [table = std::move(table), mutation = std::move(mutation)](Context& context, Libraries& use, Message then) {
    use.client.mutate(context, table, mutation, std::move(then));
  };
}

Operation put(TableName table, Bytes row, Bytes value, Durability durability) {
  return mutate(std::move(table), put_of(std::move(row), std::move(value), durability));
}

Operation get(TableName table, Bytes row) {
  return [table = std::move(table), row = std::move(row)](Context& context, Libraries& use, Message then) {
    use.client.get(context, table, Scan::of_row(row), std::move(then));
  };
}

Operation batch(TableName table, std::vector<Mutation> mutations) {
  std::vector<Action> actions;
  actions.reserve(mutations.size());
  for (Mutation& mutation : mutations) actions.push_back({std::make_shared<const Mutation>(std::move(mutation))});
  return [table = std::move(table), actions](Context& context, Libraries& use, Message then) {
    use.client.batch(context, table, actions, std::move(then));
  };
}

Operation ask_master(Message request) {
  return [request = std::move(request)](Context& context, Libraries& use, Message then) {
    use.client.call_master(context, request, std::move(then));
  };
}

Application::Application(Lab& lab, const std::map<std::string, std::string>& settings) : lab_(lab) {
  Settings own = lab.world.settings();
  for (const auto& [key, value] : settings) REQUIRE(configure(own, key, value).has_value());
  node_ = lab.world.add_process(Role::workload, lab.world.add_host(), std::make_shared<Program>(own.client));
  lab.world.give_name(node_, name_of(node_));
}

Application::Ticket Application::start(Operation operation) {
  lab_.world.post(node_, Begin{next_, std::move(operation)});
  return next_++;
}

const std::vector<Outcome>& Application::answers(Ticket ticket) const {
  static const std::vector<Outcome> none;
  const auto& answers = lab_.world.process<Program>(node_).answers;
  return answers.contains(ticket) ? answers.at(ticket) : none;
}

Outcome Application::await(Ticket ticket) {
  step_until(lab_, [&] { return is_done(ticket); });
  return answers(ticket).front();
}

SlotId Application::open_scanner(TableName table, Scan scan) {
  const Outcome opened = run([&](Context& context, Libraries& use, Message then) {
    context.complete(std::move(then), ScannerIs{use.client.open_scanner(table, std::move(scan))});
  });
  return opened.as<ScannerIs>().scanner;
}

Outcome Application::next(SlotId scanner) {
  return run(
      [&](Context& context, Libraries& use, Message then) { use.client.next(context, scanner, std::move(then)); });
}

std::vector<Row> Application::read_to_end(SlotId scanner) {
  std::vector<Row> rows;
  for (client::ScanPage page; !page.finished;) {
    page = next(scanner).as<client::ScanPage>();
    rows.insert(rows.end(), page.rows.begin(), page.rows.end());
  }
  return rows;
}

const client::Client& Application::client() const { return lab_.world.process<Program>(node_).libraries.client; }

bool Application::session_expired() const { return lab_.world.process<Program>(node_).session_expired; }

std::string server_of(Lab& lab, const TableName& table, const Bytes& row) {
  const Message answer = intervene(lab.world, lab.journal, intervention::ServerOf{table, row});
  return answer.as<NodeName>() != nullptr ? answer.as<NodeName>()->name : "";
}

std::string server_without_meta(Lab& lab, std::size_t nth) {
  std::vector<NodeId> servers = lab.world.nodes(Role::server);
  std::erase(servers, *parse_node(server_of(lab, "hbase:meta")));
  return name_of(servers.at(nth));
}

void move_to(Lab& lab, const TableName& table, const Bytes& row, const std::string& server) {
  if (server_of(lab, table, row) == server) return;
  Application admin(lab);
  const Outcome listed = admin.run([&](Context& context, Libraries& use, Message then) {
    use.client.list_regions(context, table, std::move(then));
  });
  for (const MetaEntry& entry : listed.as<client::RegionList>().regions) {
    if (entry.region.contains(row)) admin.run(ask_master(MoveRegion{entry.region.id, *parse_node(server)})).as<Done>();
  }
  REQUIRE(server_of(lab, table, row) == server);
}

void create_on(Lab& lab, const TableName& table, const std::string& server) {
  lab.run("create '" + table + "', 'f'");
  move_to(lab, table, "", server);
}

Event await_event(Lab& lab, std::string_view kind) {
  std::size_t seen = lab.journal.events().size();
  step_until(lab, [&] {
    while (seen < lab.journal.events().size() && lab.journal.events()[seen].kind != kind) ++seen;
    return seen < lab.journal.events().size();
  });
  return lab.journal.events()[seen];
}

}  // namespace regionlab::test
