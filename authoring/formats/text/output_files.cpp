#include "authoring/formats/text/output_files.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <mutex>
#include <random>
#include <thread>

#include "runtime/core/error.h"

namespace limber {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxLinkDepth = 40;

// A signal handler cannot lock, so a path is freed only while no handler is reading.
std::array<std::atomic<const Path*>, 64> pending_paths;
std::atomic<int> active_handler_count = 0;
std::mutex pending_paths_mutex;

void register_pending_path(const Path& path) {
  const std::scoped_lock lock(pending_paths_mutex);
  for (std::atomic<const Path*>& slot : pending_paths) {
    if (slot != nullptr) continue;
    slot = new Path(path);
    return;
  }
}

void unregister_pending_path(const Path& path) {
  const std::scoped_lock lock(pending_paths_mutex);
  for (std::atomic<const Path*>& slot : pending_paths) {
    const Path* const entry = slot;
    if (entry == nullptr || *entry != path) continue;
    slot = nullptr;
    while (active_handler_count > 0) std::this_thread::yield();
    delete entry;
  }
}

#ifdef _WIN32
void remove_file(const Path& path) {
  // The writing thread keeps running, and an open file cannot be deleted until it closes it.
  for (int attempt = 0; attempt < 400; ++attempt) {
    if (DeleteFileW(path.c_str()) != 0 || GetLastError() != ERROR_SHARING_VIOLATION) return;
    Sleep(10);
  }
}

void copy_ownership(const Path& /*source*/, const Path& /*target*/) {}
#else
void remove_file(const Path& path) { unlink(path.c_str()); }

// Only a privileged process may set the owner, but a member may set the group.
void copy_ownership(const Path& source, const Path& target) {
  struct stat status {};
  if (stat(source.c_str(), &status) != 0) return;
  for (const uid_t owner : {status.st_uid, static_cast<uid_t>(-1)}) {
    if (chown(target.c_str(), owner, status.st_gid) == 0) return;
  }
}
#endif

void copy_permissions(const Path& source, const Path& target, fs::perms extra_permissions) {
  std::error_code error;
  const fs::perms permissions = fs::status(source, error).permissions();
  if (!error) fs::permissions(target, (permissions & fs::perms::all) | extra_permissions, error);
}

Error make_write_error(const Path& path, std::string_view cause) {
  return Error("{}: cannot be written: {}", to_text(path), cause);
}

}  // namespace

Path resolve_output_path(const Path& path) {
  Path target = path;
  std::error_code ignored;
  for (int depth = 0; fs::is_symlink(target, ignored); ++depth) {
    if (depth == kMaxLinkDepth) throw make_write_error(path, "its symbolic links form a cycle");
    target = target.parent_path() / fs::read_symlink(target, ignored);
  }
  return target;
}

void remove_pending_files() noexcept {
  ++active_handler_count;
  for (const std::atomic<const Path*>& slot : pending_paths) {
    if (const Path* path = slot) remove_file(*path);
  }
  --active_handler_count;
}

PendingFile::PendingFile(Path destination) : destination_(std::move(destination)) {
  const Path target = resolve_output_path(destination_);
  std::error_code error;
  if (target.has_parent_path() && !fs::is_directory(target.parent_path(), error)) {
    throw make_write_error(destination_, "its folder does not exist");
  }
  const fs::file_status status = fs::status(target, error);
  if (!fs::status_known(status)) throw make_write_error(destination_, error.message());
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    throw Error("{}: is a folder or a device; name a file to write", to_text(destination_));
  }

  temporary_ = target.parent_path() / fmt::format(".limber-{:08x}", std::random_device()());
  temporary_ += destination_.extension();
  register_pending_path(temporary_);
  if (!std::ofstream(temporary_, std::ios::binary)) {
    const int code = errno;
    unregister_pending_path(temporary_);
    throw make_write_error(destination_, std::strerror(code));
  }
  // The new content of a private file is never readable by other users.
  copy_ownership(target, temporary_);
  copy_permissions(target, temporary_, fs::perms::owner_read | fs::perms::owner_write);
}

PendingFile::~PendingFile() {
  std::error_code ignored;
  fs::remove(temporary_, ignored);
  unregister_pending_path(temporary_);
}

void PendingFile::commit() {
  const Path target = resolve_output_path(destination_);
  copy_permissions(target, temporary_, fs::perms::none);
  std::error_code error;
  fs::rename(temporary_, target, error);
  if (error) throw make_write_error(destination_, error.message());
}

void write_file(const Path& path, std::string_view bytes) {
  PendingFile pending(path);
  std::ofstream file(pending.temporary(), std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  if (!file) throw make_write_error(path, std::strerror(errno));
  pending.commit();
}

void check_output(const Path& output, std::span<const Path> inputs) {
  std::error_code ignored;
  for (const Path& input : inputs) {
    if (fs::equivalent(output, input, ignored)) {
      throw Error("{}: is also an input; choose another name for the output", to_text(output));
    }
  }
  // Only an attempt detects permissions, access control lists and read-only mounts alike.
  const PendingFile probe(output);
}

}  // namespace limber
