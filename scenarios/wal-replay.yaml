name: {en: Crash and WAL replay, zh: 崩溃与 WAL 回放}
description:
  en: A loaded region server crashes. Its regions open elsewhere, and its log brings back what was only in its memory.
  zh: 一台满载的 RegionServer 崩溃。它的 Region 在别处重新上线，只存在于内存中的数据靠 WAL 找回。
topic: recovery
view: cluster
seed: 7
duration: 60s
start_time: 2027-01-01T00:00:00Z
cluster: {servers: 3, masters: 2, coordinators: 3, profile: classroom}
config:
  zookeeper.session.timeout: 6000
setup: |
  create 'events', 'cf', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
workloads:
  - name: clicks
    table: events
    clients: 20
    rate: 2000/s
    mix: {put: 80, get: 15, scan: 5}
    value_size: 100
    fields: {user: "zipf(100000, 0.99)"}
    key: "{hex(crc32(user), 4)}_{user}_{invert(now)}_{seq}"
timeline:
  - {at: 20s, mark: first-crash, do: "crash 'rs2'"}
  - {at: 45s, do: "restart 'rs2'"}
expect:
  - lost_writes == 0
  - wal_edits_replayed > 0
  - in_order(session_expired, wal_fenced, wal_split_started, wal_replay_started, region_opened)
variants:
  twice:
    description:
      en: A second server crashes while the first one's log is being replayed. Still nothing is lost.
      zh: 第一台服务器的 WAL 还在回放，第二台又崩溃了。数据依然不会丢失。
    timeline:
      - {at: 20s, mark: first-crash, do: "crash 'rs2'"}
      - {when: wal_replay_started, mark: second-crash, do: "crash 'rs3'"}
  skip-wal:
    description:
      en: The table writes no log, so every write that had not been flushed is gone.
      zh: 这张表不写 WAL，所有尚未刷写的写入都会丢失。
    setup: |
      create 'events', 'cf', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit', DURABILITY => 'SKIP_WAL'}
    expect:
      - lost_writes > 0
      - wal_edits_replayed == 0
