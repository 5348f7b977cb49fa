name: {en: Time-first keys, zh: 以时间开头的行键}
description:
  en: At eight in the evening a job writes every user's features under today's date. Eight regions on four servers stand ready, and one of them gets it all.
  zh: 晚上八点，一个作业以当天日期为前缀写入所有用户的特征。四台服务器上备有八个 Region，写入却全部落在其中一个上。
topic: keys
view: keys
duration: 30s
start_time: 2027-01-08T19:59:50Z
cluster: {servers: 4, profile: classroom}
config:
  regionlab.cost.cores: 1          # small servers, so that a small job can fill one
  regionlab.cost.rpc: 1ms
setup: |
  create 'features', 'f', {SPLITS => (2..8).map { |day| "2027010#{day}" }}
workloads:
  - name: evening-job
    during: 10s..25s
    clients: 40
    rate: 1100/s
    value_size: 20
    fields: {user: 100000 + seq}
    key: "{date(now, 'yyyyMMdd')}_{user}"
timeline:
  - {at: 10s, mark: eight-pm}
expect:
  - hottest_server_share(put) > 90%
