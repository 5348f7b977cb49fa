name: {en: Auditing with a snapshot, zh: 用快照对账}
description:
  en: An audit scans the whole live table for refunds. Every row passes through a region server, and each call holds a handler that the application could have had.
  zh: 对账任务直接全表扫描在线表，查找退款订单。每一行都要经过 RegionServer，每次调用都占着一个本可以服务在线请求的 Handler。
topic: compactions
view: timeline
duration: 50s
cluster: {servers: 3, profile: classroom}
config:
  hbase.balancer.period: 5min    # keeps the balancer out of the story
setup: |
  create 'orders', 'f', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
  %w[1 7 d].each { |row| put 'orders', row, 'f:v', 'refund' }
workloads:
  - {name: shop, preload: 4000, rate: 200/s, mix: {put: 20, get: 80}, value_size: 1000}
timeline:
  - at: 10s
    mark: audit
    do: scan 'orders', {FILTER => "ValueFilter(=, 'binary:refund')", CACHE_BLOCKS => false}
    shows: '^3 row'
  - {at: 15s, mark: major, do: "flush 'orders'; major_compact 'orders'"}
expect:
  - rpcs(scan) >= regions and rows_read_per_result(scan) > 1000
  # The files that the major compaction replaced are archived, and soon deleted.
  - peak(archived_bytes, 1s) > 4MB and archived_bytes(..38s) == 0
variants:
  snapshot:
    description:
      en: A snapshot only lists files, and the audit reads them with no server. The price is that compacted files cannot be deleted while the snapshot lives.
      zh: 快照只是一份文件清单，对账直接读这些文件，不经过 RegionServer。代价是只要快照还在，已被合并的旧文件就不能删除。
    timeline:
      - {at: 8s, mark: snapshot, do: "snapshot 'orders', 'audit'"}
      - {at: 9s, do: "put 'orders', 'e', 'f:v', 'refund'"}    # too late for the snapshot
      - at: 10s
        mark: audit
        do: scan_snapshot 'audit', {FILTER => "ValueFilter(=, 'binary:refund')"}
        shows: '^3 row'
      - {at: 15s, mark: major, do: "flush 'orders'; major_compact 'orders'"}
      - {at: 38s, mark: released, do: "delete_snapshot 'audit'"}
    expect:
      - rpcs(scan) == 0
      # All that it writes is what was in memory. Each region does so at its own moment.
      - flushed_bytes(..15s) + compacted_bytes(..15s) < disk_bytes(..8s) / 5
      - last(region_snapshotted.time) > first(region_snapshotted.time)
      - archived_bytes(..38s) > 4MB and archived_bytes == 0
  clone:
    description:
      en: A clone is a new table of links to the snapshot's files. It is ready at once and can be changed freely, but the same servers serve it.
      zh: 克隆表由指向快照文件的链接组成，瞬间就能建好，可以随意修改；但它仍由同一批 RegionServer 提供服务。
    timeline:
      - {at: 8s, mark: snapshot, do: "snapshot 'orders', 'audit'"}
      - {at: 9s, mark: clone, do: "clone_snapshot 'audit', 'copy'; store_files 'copy'", shows: 'KIND\n(.* link\n)+\d+ file'}
      - {at: 12s, mark: audit, do: "scan 'copy', {FILTER => \"ValueFilter(=, 'binary:refund')\"}", shows: '^3 row'}
      - {at: 14s, do: "deleteall 'copy', '7'; get 'orders', '7'", shows: value=refund}
    expect:
      - rpcs(scan, copy) >= 6 and rpcs(scan, orders) == 0
      - flushed_bytes(copy) == 0
