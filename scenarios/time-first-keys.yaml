name: {en: Time-first keys, zh: 以时间开头的行键}
description:
  en: At eight in the evening a job writes every user's features under today's date. The table has eight regions on four servers, and one of them gets it all.
  zh: 晚上八点，一个作业以当天日期为前缀写入所有用户的特征。表有八个 Region，分布在四台服务器上，写入却全部落在其中一个上。
topic: keys
view: keys
duration: 32s
start_time: 2027-01-08T19:59:52Z
cluster: {servers: 4, profile: classroom}
config: {regionlab.cost.cores: 1, regionlab.cost.rpc: 2ms}   # small servers, which a small job can fill
setup: |
  create 'features', 'f', {SPLITS => (2..8).map { |day| "2027010#{day}" }}
workloads:
  - name: website        # reads the features of earlier days
    preload: 1400
    rate: 40/s
    mix: {get: 100}
    value_size: 30
    fields: {day: "now - uniform(1, 7) * 1d", user: 100000 + seq}
    key: "{date(day, 'yyyyMMdd')}_{user}"
  - name: evening-job
    during: 8s..26s
    clients: 40
    rate: 560/s
    mix: {put: 99, freshest: 1}
    value_size: 30
    fields: {user: 100000 + seq}
    key: "{date(now, 'yyyyMMdd')}_{user}"
    queries: {freshest: {newest: 10}}
timeline:
  - {at: 8s, mark: eight-pm}
expect:
  - hottest_server_share(put) > 90%
  - p99(put) > 100 * p50(get, ..8s)
  - ranges_per_read(freshest) == 1 and wrong_answers == 0
variants:
  split:
    description:
      en: The hot region is split in two. New keys sort after all the others, so one daughter gets every write.
      zh: 把热点 Region 一分为二。新的行键总是排在最后，所以写入全部落在其中一个子 Region 上。
    timeline:
      - {at: 8s, mark: eight-pm}
      - {at: 14s, mark: split, do: "split 'features', '20270108_102000'"}
    expect:
      - splits == 1
      - hottest_region_share(put, 20s..) > 90% and hottest_server_share(put, 20s..) > 90%
  balanced:
    description:
      en: A new server joins, the balancer runs, and the hot region is moved to the newcomer. The heat moves with it.
      zh: 加入一台新服务器，运行负载均衡，再把热点 Region 移到新服务器上。热点也跟着搬了过去。
    timeline:
      - {at: 8s, mark: eight-pm}
      - {at: 11s, mark: new-server, do: add_server}
      - {at: 14s, do: balancer}
      - {at: 17s, mark: moved, do: "move locate_region('features', '20270109').getRegion.getEncodedName, 'rs5'"}
    expect:
      - count(region_moved) > 0
      - hottest_server_share(put, 8s..14s) > 90%
      - rpcs(put, rs5, 21s..) > 90% * rpcs(put, 21s..)
  salted:
    description:
      en: A salt from the user's hash comes first, and each salt has a region. Writes are even, but the ten newest rows now take eight ranges to find.
      zh: 用用户 ID 的哈希值加盐，每个盐值一个 Region。写入均匀了，但要找最新的十行，得扫描八个范围。
    setup: |
      create 'features', 'f', {SPLITS => (1..7).map(&:to_s)}
    workloads.website.key: "{crc32(user) % 8}_{date(day, 'yyyyMMdd')}_{user}"
    workloads.evening-job.key: "{crc32(user) % 8}_{date(now, 'yyyyMMdd')}_{user}"
    expect:
      - peak(hottest_server_share(put, 8s..26s), 5s) < 30%
      - p99(put) < base.p99(put) / 10
      - ranges_per_read(freshest) == 8 and rows_read_per_result(freshest) > 7
      - wrong_answers == 0
