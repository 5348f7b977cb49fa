name: {en: Where a get looks, zh: 一次读取要查哪些地方}
description:
  en: Any of eight files may hold a row. Bloom filters let a get skip seven of them, but a scan must open them all.
  zh: 一行数据可能在八个 HFile 中的任何一个里。布隆过滤器让 get 跳过其中七个，scan 却必须全部打开。
topic: storage
view: data
duration: 20s
cluster: {servers: 3, profile: classroom}
setup:
  - create 'items', {NAME => 'f', BLOOMFILTER => 'ROW', BLOCKSIZE => 4096}, {COMPACTION_ENABLED => false}
  # The oldest file gets the newest timestamp.
  - put 'items', 'item0800', 'f:price', 'newest', 3000
  # Each file takes every eighth row, so their key ranges all overlap.
  - |
    8.times do |file|
      put_batch 'items', (0...200).map { |n| [format('item%04d', n * 8 + file), 'f:name', "from flush #{file + 1}".ljust(100)] }
      put 'items', 'item0800', 'f:price', 'oldest', 1000 if file == 7
      flush 'items'
    end
  - put 'items', 'item0800', 'f:price', 'written-last', 2000
workloads:
  - {name: gets, rate: 200/s, mix: {get: 100}, key: "item{pad(random(1600), 4)}"}
  - {name: scans, rate: 20/s, mix: {scan: 100}, key: "item{pad(random(1500), 4)}"}
timeline:
  - at: 3s
    mark: get
    do: explain get 'items', 'item0403'
    shows: 'skipped: its Bloom filter said no'
  - at: 8s
    mark: scan
    do: explain scan 'items', {STARTROW => 'item0403', LIMIT => 2}
    shows: ' 8 file\(s\) read'
  # What counts is the timestamp, not whether a cell is in memory or how new its file is.
  - {at: 13s, mark: newest-wins, do: "explain get 'items', 'item0800', 'f:price'", shows: value=newest}
expect:
  - store_files == 8
  - files_per_read(gets) < 1.2 and blocks_per_read(gets) < 1.3
  - files_per_read(scans) > 7.9
variants:
  no-bloom:
    description:
      en: Without Bloom filters a get reads a block of every file. Scans cost what they did before.
      zh: 没有布隆过滤器，get 要在每个 HFile 里读一个数据块；scan 的开销则与原来相同。
    setup.0: create 'items', {NAME => 'f', BLOOMFILTER => 'NONE', BLOCKSIZE => 4096}, {COMPACTION_ENABLED => false}
    timeline.0.shows: ' 8 file\(s\) read'
    expect:
      - files_per_read(gets) > 7.9
      - blocks_per_read(gets) > 6 * base.blocks_per_read(gets)
      - blocks_per_read(scans) == base.blocks_per_read(scans)
