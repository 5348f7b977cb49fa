name: {en: Too many regions, zh: Region 太多}
description:
  en: Two hundred active regions share each server's memstore budget. It runs out long before any of them reaches the flush size, so they are flushed as tiny files.
  zh: 每台服务器上有两百个活跃的 Region，共用一份 MemStore 配额。谁都还远没到刷写阈值，配额就用完了，只好刷出一堆很小的文件。
topic: splits
view: metrics
duration: 20s
cluster: {servers: 2, profile: classroom}
config:
  regionlab.server.heap.size: 12MB    # memstores may take 40% of it; the flush size is 1 MB
setup: |
  create 'events', 'f', {NUMREGIONS => 400, SPLITALGO => 'HexStringSplit'}
workloads:
  - {name: ingest, rate: 400/s, value_size: 2500}
timeline:
  - {when: flush_started, mark: first-flush}
  - {when: flush_finished, mark: first-file}
expect:
  - count(flush_started, why == flush_memory_pressure) > 100
  - count(flush_started, why == flush_region_size) == 0
  - mean(flush_finished.memstore) < 1MB / 10
variants:
  small-memstore:
    description:
      en: Halving the memstores' share of the heap makes it worse. Flushes are half the size, and more than twice as many.
      zh: 把 MemStore 在堆中的占比减半只会更糟：每次刷写的量减半，次数却翻了一倍还多。
    config: {hbase.regionserver.global.memstore.size: 0.2}
    expect:
      - mean(flush_finished.memstore) < 0.7 * base.mean(flush_finished.memstore)
      - flushes > 2 * base.flushes
  few:
    description:
      en: With three regions on each server, all fit in the budget, and every flush is of full size.
      zh: 每台服务器只放三个 Region，配额绰绰有余，每次都是写满了才刷写。
    setup: create 'events', 'f', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
    expect:
      - count(flush_started, why == flush_memory_pressure) == 0
      - min(flush_finished.memstore) >= 1MB
      - flushes < base.flushes / 10
