name: {en: Loading history, zh: 导入历史数据}
description:
  en: Eight days of history are loaded put by put into a table that is serving reads. Every byte goes through the log and the memstore, and then through flushes and compactions.
  zh: 把八天的历史数据逐条 put 进一张正在提供查询的表。每个字节都要经过 WAL 和 MemStore，再经过刷写与合并。
topic: compactions
view: timeline
duration: 50s
cluster: {servers: 3, profile: classroom}
config:
  hbase.hstore.compaction.throughput.lower.bound: 1MB
  hbase.hstore.compaction.throughput.higher.bound: 1MB
  hbase.balancer.period: 5min    # keeps the balancer out of the story
setup: |
  create 'features', {NAME => 'f', BLOCKSIZE => 16384}, {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
workloads:
  - {name: old, preload: 3000, count: 0, value_size: 8000, key: "{hex(crc32(seq), 8)}_old"}
  # A column for each day, in the rows of 1,000 users.
  - name: history
    clients: 1
    during: 10s..
    count: 8000
    key: "{hex(crc32(seq % 1000), 8)}"
    columns: {"f:day{seq / 1000}": 1000}
  - {name: serving, clients: 50, rate: 200/s, mix: {get: 100}, key: "{hex(crc32(random(1000)), 8)}"}
timeline:
  - {at: 10s, mark: load}
  - {when: workload_finished, where: {workload: history}, mark: loaded}
expect:
  - operations(history) == 8000
  - sum(wal_rolled.size) > 4MB and flushes > 0
variants:
  hfiles:
    description:
      en: The job writes HFiles itself, one set a day, and the regions only move them in. No log, no memstore, and it is done sooner.
      zh: 作业自己生成 HFile（每天一批），Region 只需把文件挪进来。不写 WAL，不占 MemStore，完成得也更早。
    workloads.history: {write_mode: bulk_load, batch: 1000}
    expect:
      - operations(history) == 8000 and count(bulk_loaded) == 8 * 6
      - count(wal_rolled) == 0 and flushes == 0 and peak(memstore_bytes, 1s) == 0
      - max(workload_finished.took, history) < base.max(workload_finished.took, history)
  during-major:
    description:
      en: The files arrive while a major compaction holds the compaction threads and the disks. They stay unmerged, and every get reads them all.
      zh: 文件导入时，Major Compaction 正占着合并线程和磁盘。新文件迟迟得不到合并，每次 get 都得把它们读一遍。
    workloads.history: {write_mode: bulk_load, batch: 1000, rate: 1000/s}
    timeline:
      - {at: 9800ms, mark: major, do: "major_compact 'features'"}
      - {at: 10s, mark: load}
    expect:
      - files_per_read(serving, 16s..18s) > 5
      - p99(serving, 10s..25s) > 3 * base.p99(serving, 10s..25s)
  off-peak:
    description:
      en: The load runs at night, and the major compaction after it. When the readers come back, each region is one file again.
      zh: 导入放在夜间低峰，Major Compaction 排在它之后。等查询流量回来时，每个 Region 又只剩一个文件了。
    workloads.history: {write_mode: bulk_load, batch: 1000, rate: 1000/s}
    timeline:
      - {at: 9s, mark: night, do: "set 'workloads.serving.rate', '2/s'"}
      - {at: 10s, mark: load}
      - {at: 25s, mark: major, do: "major_compact 'features'"}
      - {at: 40s, mark: morning, do: "set 'workloads.serving.rate', '200/s'"}
    expect:
      - files_per_read(serving, 40s..) <= 1 and store_files == regions
      - p99(serving, 40s..) < 2 * base.p99(serving, 10s..25s)
