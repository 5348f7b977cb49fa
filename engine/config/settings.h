// The value of every setting. Keys, defaults and meanings are in the table of setting_table.cpp.
#pragma once

#include <cstdint>
#include <string>

#include "base/units.h"

namespace regionlab {

// What a table or family may override. Sizes are in bytes.
struct RegionSettings {
  // Flushing
  std::int64_t flush_size{};
  std::int64_t block_multiplier{};
  std::string flush_policy;
  std::int64_t family_flush_lower_bound{};
  std::int64_t family_flush_size{};  // 0: derived from the flush size and the lower bound
  std::int64_t preclose_flush_size{};
  Duration periodic_flush_age;
  std::int64_t periodic_flush_edits{};
  std::int64_t blocking_store_files{};
  Duration blocking_wait;

  // Store files
  double bloom_error_rate{};
  std::int64_t bloom_block_size{};
  std::int64_t bloom_prefix_length{};
  std::int64_t max_cell_size{};

  // Compaction
  std::string compaction_policy;
  std::string store_engine;
  std::int64_t compaction_min_files{};
  std::int64_t compaction_max_files{};
  std::int64_t compaction_min_size{};
  std::int64_t compaction_max_size{};
  double compaction_ratio{};
  Duration major_compaction_period;
  double major_compaction_jitter{};
  double min_locality_to_skip_major{};
  bool delete_expired_files{};
  Duration time_to_purge_deletes;
  std::int64_t large_compaction_size{};
  Duration date_tiered_base_window;
  std::int64_t date_tiered_windows_per_tier{};
  std::int64_t date_tiered_incoming_window_min{};
  Duration date_tiered_max_age;  // 0: no limit

  // Splitting
  std::string split_policy;
  std::int64_t max_file_size{};
  double max_file_size_jitter{};
  bool split_on_overall_files{};
  std::int64_t split_initial_size{};
  double busy_blocked_share{};
  Duration busy_min_age;
  Duration busy_window;
  std::string split_restriction;
  std::int64_t split_prefix_length{};
  std::string split_delimiter;

  bool sanity_checks{};
  std::int64_t least_flush_size{};
  std::int64_t least_max_file_size{};
};

struct ServerSettings {
  std::int64_t heap_size{};
  double global_memstore_share{};
  double global_memstore_lower_limit{};
  double block_cache_share{};
  std::int64_t flushers{};
  Duration chore_period;
  Duration periodic_flush_delay;
  Duration report_period;

  std::int64_t handlers{};
  std::int64_t meta_handlers{};
  double call_queue_factor{};
  std::int64_t call_queue_length{};  // 0: ten for each handler
  std::int64_t call_queue_size{};
  Duration row_lock_wait;
  Duration nonce_grace_period;

  std::int64_t wal_block_size{};  // 0: twice the block size of the file system
  double wal_roll_multiplier{};
  Duration wal_roll_period;
  std::int64_t max_wals{};  // 0: derived from the memstore limit and the roll size
  std::int64_t wal_batch_size{};
  bool wal_hsync{};
  Duration wal_sync_timeout;
  Duration wal_roll_on_sync_time;
  std::int64_t wal_splitters{};
  Duration lease_recovery_first_pause;
  Duration lease_recovery_pause;

  bool compactions_enabled{};
  std::int64_t small_compaction_threads{};
  std::int64_t large_compaction_threads{};
  std::int64_t compaction_check_multiplier{};
  std::int64_t compaction_throughput_lower{};
  std::int64_t compaction_throughput_higher{};
  Duration compaction_throughput_tune_period;
  Duration discharger_period;
  std::int64_t region_split_limit{};
};

struct MasterSettings {
  Duration wait_on_servers_timeout;
  Duration wait_on_servers_interval;
  Duration assignment_batch_wait;
  Duration dispatch_delay;
  bool retain_assignment{};
  Duration janitor_period;
  Duration cleaner_period;
  Duration archived_file_ttl;
  Duration archived_wal_ttl;
  Duration stuck_region_threshold;

  Duration balancer_period;
  double balancer_slop{};
  double balancer_min_cost{};
  std::int64_t balancer_max_steps{};
  std::int64_t balancer_steps_per_region{};
  double region_count_weight{};
  double table_skew_weight{};
  double locality_weight{};
  double move_weight{};
  double read_request_weight{};
  double write_request_weight{};
  double memstore_size_weight{};
  double store_file_size_weight{};
};

struct CoordinatorSettings {
  Duration session_timeout;
  Duration tick;
  Duration min_session_timeout;             // 0: two ticks
  Duration max_session_timeout;             // 0: whatever HBase asks for, as when HBase starts ZooKeeper itself
  std::int64_t max_connections_per_host{};  // 0: no limit
};

struct ClientSettings {
  Duration pause;
  std::int64_t retries{};
  Duration rpc_timeout;
  Duration operation_timeout;
  Duration failed_server_expiry;
  bool nonces{};
  std::int64_t write_buffer{};
  std::int64_t max_cell_size{};
  std::int64_t scanner_caching{};
  std::int64_t scanner_max_result_size{};
  Duration scanner_timeout;
  std::int64_t bulk_load_retries{};
  std::int64_t bulk_load_max_files{};
};

struct DfsSettings {
  std::int64_t replication{};
  std::int64_t block_size{};
  Duration heartbeat_period;
  Duration heartbeat_recheck;
  Duration socket_timeout;
};

// The one table of service costs. Every latency in a run is these, plus waiting in queues.
struct Costs {
  std::int64_t cores{};
  Duration link_latency;
  Duration link_jitter;
  std::int64_t link_bytes_per_second{};
  Duration disk_seek;
  std::int64_t disk_bytes_per_second{};
  Duration disk_writeback_delay;
  Duration rpc;
  Duration cell_write;
  Duration cell_read;
  Duration block_read;
  Duration cell_rewrite;
  Duration edit_recovery;
  Duration namenode_call;
  Duration procedure_step;
  Duration process_start;
};

struct Settings {
  RegionSettings region;
  ServerSettings server;
  MasterSettings master;
  CoordinatorSettings coordinator;
  ClientSettings client;
  DfsSettings dfs;
  Costs costs;
};

}  // namespace regionlab
