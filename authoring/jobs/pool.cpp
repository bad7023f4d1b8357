#include "authoring/jobs/pool.h"

#include <system_error>

namespace limber {

JobPool::JobPool(int threads) {
  const auto help = [this] {
    std::unique_lock lock(mutex_);
    for (take_jobs(lock); !is_closing_; take_jobs(lock)) {
      posted_.wait(lock, [this] { return is_closing_ || next_ < count_; });
    }
  };
  try {
    for (int helper = 1; helper < threads; ++helper) helpers_.emplace_back(help);
  } catch (const std::system_error&) {
    return;  // Unwinding would wait for ever on the threads that did start.
  }
}

JobPool::~JobPool() {
  const std::lock_guard lock(mutex_);
  is_closing_ = true;
  posted_.notify_all();
}

void JobPool::take_jobs(std::unique_lock<std::mutex>& lock) {
  while (next_ < count_) {
    const int job = next_++;
    lock.unlock();
    (*work_)(job);
    lock.lock();
    if (++done_ == count_) finished_.notify_one();
  }
}

void JobPool::run(int count, const std::function<void(int)>& work) {
  std::unique_lock lock(mutex_);
  work_ = &work;
  count_ = count;
  next_ = done_ = 0;
  posted_.notify_all();
  take_jobs(lock);
  finished_.wait(lock, [this] { return done_ >= count_; });
}

}  // namespace limber
