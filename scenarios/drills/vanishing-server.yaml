name: {en: The vanishing server, zh: 消失的服务器}
description:
  en: A region server leaves a healthy cluster, and nobody has touched it.
  zh: 集群一切正常，也没有人动过它，一台 RegionServer 却不见了。
view: metrics
duration: 100s
cluster: {servers: 4, profile: classroom}
config:
  zookeeper.session.timeout: 6s
  hbase.rpc.timeout: 60s
  hbase.balancer.period: 10s
setup: |
  create 'events', 'f', {NUMREGIONS => 12, SPLITALGO => 'HexStringSplit'}
workloads:
  - {name: app, clients: 20, rate: 100/s, mix: {put: 80, get: 20}}
timeline:
  # The seed picks the server whose collector stops it again and again, and when that begins.
  # A server that is added in its place has the same collector.
  - at: 0s
    hidden: true
    may_fail: true
    do: |
      victim = "rs#{1 + rand(4)}"
      sleep 8 + rand(8)
      pause victim, '10s'
      sleep 45
      [victim, 'rs5'].each do |server|
        begin
          pause server, '10s'
          break
        rescue
          next
        end
      end
expect:
  - in_order(node_paused, session_expired, server_aborted)
  - lost_writes == 0
