name: {en: Eight in the evening, zh: 晚上八点}
description:
  en: Every evening the load rises to half of what the cluster was sized for, and requests take seconds.
  zh: 每到晚上，负载才涨到集群设计容量的一半，请求就要等上好几秒。
view: metrics
duration: 24s
start_time: 2027-01-08T19:59:55Z
cluster: {servers: 4, profile: classroom}
config: {regionlab.cost.cores: 1, regionlab.cost.rpc: 3ms}   # each server can take about 330 calls a second
setup: |
  create 'features', 'f', {SPLITS => (2..8).map { |day| "2027010#{day}" }}
workloads:
  - name: app
    preload: 700   # the week before
    clients: 40
    rate: 40/s
    mix: {put: 90, lookup: 10}
    value_size: 30
    fields: {day: "now - if(seq < 700, uniform(1, 7), 0) * 1d", user: 100000 + seq}
    key: "{date(day, 'yyyyMMdd')}_{user}"
    queries: {lookup: {given: [day, user]}}
timeline:
  # The seed picks when the evening's load begins, and which server has today's region.
  - at: 0s
    hidden: true
    do: |
      sleep 3 + rand(5)
      set 'workloads.app.rate', '600/s'
expect:
  - hottest_server_share(put) > 90%
  - p99(12s..) > 1s
