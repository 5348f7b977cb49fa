name: {en: One put and one get, zh: 一次写入，一次读取}
description:
  en: A put goes to the log, then to memory, and only then is answered. A get finds it there, and after a flush in a file.
  zh: 一次 put 先写 WAL，再写 MemStore，然后才返回。get 起初在内存里找到它，刷写之后则要读 HFile。
topic: storage
view: cluster
duration: 20s
cluster: {servers: 3, profile: classroom}
setup: |
  create 'users', 'info'
timeline:
  - {at: 1s, mark: put, do: "put 'users', 'ada', 'info:city', 'London'"}
  - at: 4s
    mark: get-from-memory
    do: explain get 'users', 'ada'
    shows: '(?s)value=London.* 0 file\(s\) read'
  - {at: 7s, mark: flush, do: "flush 'users'"}
  - at: 10s
    mark: get-from-file
    do: explain get 'users', 'ada'
    shows: '(?s)value=London.* 1 file\(s\) read'

  # A second put, in slow motion: one copy of the log is a second away, so the sync takes two.
  - at: 13s
    mark: slow-put
    do: |
      delay 'dn1', '1s'
      asked = Time.now
      put 'users', 'bo', 'info:city', 'Xiamen'
      puts "answered after #{(Time.now - asked).round} s"
      heal
    shows: answered after 2 s
  # The server has had the put for a second, but no reader sees what is not yet in the log.
  - {at: 14s, mark: not-yet-visible, do: "get 'users', 'bo'", shows: '^0 row'}
  - {at: 17s, mark: visible, do: "get 'users', 'bo'", shows: value=Xiamen}
expect:
  - memstore_bytes(..7s) > 0 and store_files(..7s) == 0
  - memstore_bytes(..10s) == 0 and store_files(..10s) == 1
  # The memstore gets the second put only when the sync is over.
  - memstore_bytes(..15s) == 0 and memstore_bytes(..16s) > 0
