name: {en: Batches and buffers, zh: 批量写入与缓冲}
description:
  en: A client sends each put on its own. Every one costs a call and waits for a sync of the WAL.
  zh: 客户端逐条发送 put。每一条都要一次 RPC，还要等一次 WAL 同步。
topic: clients
view: metrics
duration: 30s
cluster: {servers: 3, profile: classroom}
setup: |
  create 'events', 'cf', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
workloads:
  - {name: ingest, rate: 400/s, value_size: 50}
expect:
  - rpcs(put) >= operations(put)
variants:
  batched:
    description:
      en: The client gathers a hundred puts, and sends each server its share in one call.
      zh: 客户端攒够 100 条再发，每台服务器的那一份只用一次 RPC。
    workloads.ingest.batch: 100
    expect:
      - rpcs(put) < base.rpcs(put) / 30
      - operations(put) > 99% * base.operations(put)
  buffered-crash:
    description:
      en: A BufferedMutator holds puts until its buffer is full, and the client crashes. What it held is gone, and nothing that a server had acknowledged is.
      zh: BufferedMutator 要等缓冲区满了才发送，而客户端在此之前崩溃了。缓冲区里的数据全部丢失，服务端确认过的则一条不少。
    workloads.ingest: {write_mode: buffered, config: {hbase.client.write.buffer: 256KB}}
    timeline:
      - {at: 14s, mark: client-crash, do: "crash 'ingest'"}
      - {at: 17s, do: "restart 'ingest'"}
    expect:
      - lost_buffered_writes > 0 and lost_buffered_writes < 700
      - lost_writes == 0
  partial-failure:
    description:
      en: A server dies, and the client gives up after one retry. Every batch now ends in an exception, yet two thirds of each are written, since a batch is no transaction.
      zh: 一台服务器宕机，客户端只重试一次就放弃。此后每一批都以异常告终，但其中三分之二其实已经写入：批量操作不是事务。
    workloads.ingest: {batch: 100, config: {hbase.client.retries.number: 1}}
    timeline:
      - {at: 10s, mark: crash, do: "crash 'rs2'"}
    expect:
      - errors(RetriesExhaustedWithDetailsException, 11s..15s) >= operations(11s..15s) / 100
      - failed_operations(11s..15s) > 25% * operations(11s..15s) and failed_operations(11s..15s) < 42% * operations(11s..15s)
      - failed_operations(25s..) == 0 and lost_writes == 0
