name: {en: A feature store, zh: 特征存储}
description:
  en: Each user's row holds a few of many possible features, nightly ones that last and live ones that expire. A model fetches twenty rows at a time. A third of them are one celebrity's, whom no salt can spread.
  zh: 每个用户一行，稀疏地存放长期保留的离线特征和很快过期的实时特征。模型每次批量读取 20 行，其中三分之一属于同一位大 V，加盐也无法把这一行打散。
topic: keys
view: keys
duration: 32s
cluster: {servers: 4, profile: classroom}
setup: |
  create 'features', {NAME => 'nightly', TTL => 2592000}, {NAME => 'live', TTL => 8}, {NUMREGIONS => 8, SPLITALGO => 'HexStringSplit'}
workloads:
  - name: stream
    during: ..22s
    rate: 150/s
    fields: {user: "hotset(1000, 1, 0.33)"}   # user 1 is the celebrity
    key: &key "{hex(md5(user), 2)}_{user}"
    columns: {"live:f{random(4)}": "{now}"}
    updates: [user]
  - name: nightly-job
    preload: 1000
    count: 0
    fields: {user: seq + 1}
    key: *key
    columns: {"nightly:f{random(500)}": 8, "nightly:tag{random(50)}": "1"}
  - name: model
    during: 2s..
    rate: 400/s
    batch: 20
    mix: {fetch: 100}
    queries: {fetch: {given: [user]}}
timeline:
  - {at: 22s, mark: stream-stops}
  - {at: 31s, mark: live-expired, do: "get 'features', 'c4_1', 'live'", shows: '^0 row'}
  - {at: 31s, do: "get 'features', 'c4_1', 'nightly'", shows: '^1 row'}
expect:
  - rpcs(fetch) <= 4 * operations(fetch) / 20   # one call to each server for a whole batch
  - hottest_region_share(fetch) > 35%           # an even share would be 12.5%
  - wrong_answers == 0 and stale_reads == 0
variants:
  cached:
    description:
      en: The model keeps each answer for a second. The celebrity's region cools down, and the model sees features that are up to a second old.
      zh: 模型把每个结果缓存一秒。大 V 所在的 Region 凉了下来，代价是模型看到的特征最多会滞后一秒。
    workloads.model.queries.fetch.cache: 1s
    expect:
      - hottest_region_share(fetch) < 25%
      - stale_reads(fetch) > 20% * operations(fetch, ..22s)
      - wrong_answers == 0
