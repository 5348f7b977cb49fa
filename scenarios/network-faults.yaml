name: {en: An unreliable network, zh: 不可靠的网络}
description:
  en: A reply is lost, a link turns slow, a server is cut off, and a session expires. Requests wait and are retried, but none counts twice and no region has two writers.
  zh: 应答丢失、链路变慢、服务器被隔离、会话过期。请求会等待、会重试，但不会被重复计数，任何 Region 也不会同时有两个写入者。
topic: faults
view: cluster
duration: 55s
cluster: {servers: 4, profile: classroom}
config:
  hbase.balancer.period: 5min    # keeps the balancer out of the story
setup: |
  create 'posts', 'f', {NUMREGIONS => 8, SPLITALGO => 'HexStringSplit'}
  create 'counters', 'f'
  move '1588230740', 'rs1'    # the region of hbase:meta, so that it is in the same place on every seed
  move locate_region('counters', '').getRegion.getEncodedName, 'rs1'
workloads:
  - {name: app, table: posts, clients: 40, rate: 200/s, mix: {put: 70, get: 30}}
  - {name: likes, table: counters, clients: 1, rate: 10/s, count: 50, mix: {increment: 100}, key: post1, config: {hbase.rpc.timeout: 1s}}
timeline:
  # The increment is applied, but its client never hears so and sends it again. The server knows it by its nonce.
  - {at: 2s, mark: reply-lost, do: "drop_message 'rs1', 'likes'"}
  - {at: 8s, do: "get_counter 'counters', 'post1', 'f:count'", shows: 'VALUE = 50$'}
  - {at: 10s, mark: delay, do: "delay 'rs2', '50ms'"}
  - {at: 15s, do: heal}
  # Clients still reach rs2, and it believes that it is alive. It is fenced before its regions open elsewhere.
  - {at: 18s, mark: partition, do: "partition ['rs2'], ['zk1', 'master1']"}
  - {at: 35s, do: heal}
  - {at: 42s, mark: expiry, do: "expire_session 'rs3'"}
  - {at: 54s, do: hbck, shows: 'Status: OK'}
expect:
  - errors(CallTimeoutException, likes) == 1
  - p99(app, 11s..15s) > 100ms and count(session_expired, ..18s) == 0
  - in_order(session_expired(rs2), wal_fenced, region_opened(posts), session_expired(rs3), region_opened(posts))
  - count(server_aborted) == 2
  - lost_writes == 0 and wrong_answers == 0
variants:
  no-nonces:
    description:
      en: Without nonces, the server cannot tell the retry from a new increment. Fifty likes count as fifty-one.
      zh: 没有 nonce，服务器分不清重试和新的 increment。五十次点赞被记成了五十一次。
    disable: [nonces]
    timeline.1.shows: 'VALUE = 51$'
    expect:
      - violates(counters)
      - operations(likes) == 50 and lost_writes == 0
