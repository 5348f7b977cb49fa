// Scanners, as in HBase's ClientScanner: they go from region to region, and after a move, a split, a lost reply or an
// expired lease they open again behind the last cell, unnoticed.
#pragma once

#include <cstdint>
#include <vector>

#include "base/slots.h"
#include "engine/client/connection.h"
#include "engine/client/region_caller.h"
#include "engine/client/scan_position.h"

namespace regionlab::client {

struct ScanPage {
  std::vector<Row> rows;  // at least one, unless the scan is finished
  bool finished = false;  // then the scanner is closed, as it is after a Failure
  ReadReport report;
};

class Scanners {
 public:
  // The parts of the client that scanners work through.
  struct Route {
    Connection& connection;
    RegionCaller& caller;
  };

  // True if the message was the library's own.
  bool receive(Context& context, Route route, const Message& message);

  SlotId open(TableId table, Scan scan) { return scanners_.add({table, ScanPosition(std::move(scan))}); }
  void next(Context& context, Route route, SlotId id, Message then);
  void close(Context& context, SlotId id);

 private:
  struct Scanner {
    TableId table = 0;
    ScanPosition position;
    Location location;
    ScannerId remote = 0;  // 0: none is open on a server
    std::int64_t calls = 0;

    // Of the call of next() that is under way.
    Message then;
    ScanPage page;
    Attempts attempts;
    bool lease_was_lost = false;
  };
  struct Opened {
    SlotId scanner = 0;
  };
  struct Continued {
    SlotId scanner = 0;
  };
  struct SleepEnded {
    SlotId scanner = 0;
  };

  void on(Context& context, Route route, const Opened& opened);
  void on(Context& context, Route route, const Continued& continued);
  void on(Context& context, Route route, const SleepEnded& ended);
  void fetch(Context& context, Route route, SlotId id);
  void take_reply(Context& context, Route route, SlotId id, const ScanReply& reply);
  void finish(Context& context, SlotId id, Message answer);

  Slots<Scanner> scanners_;
};

}  // namespace regionlab::client
