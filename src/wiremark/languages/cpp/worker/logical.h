// The plain types of uuids, dates, times and decimals. How JSON spells one is part of its type.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <cstring>
#include <stdexcept>

namespace worker {

struct Uuid {
  std::array<std::uint8_t, 16> bytes{};

  // From anything with data() and size().
  template <class Range>
  static Uuid of(const Range& range) {
    Uuid uuid;
    if (range.size() != sizeof bytes) throw std::runtime_error("not the 16 bytes of a UUID");
    std::memcpy(uuid.bytes.data(), range.data(), sizeof bytes);
    return uuid;
  }
};

// C++20 calls these `days` and `sys_days`.
using Days = std::chrono::duration<std::int32_t, std::ratio<86'400>>;
using Date = std::chrono::time_point<std::chrono::system_clock, Days>;

// What ends a time in UTC: Z, +00:00 or nothing.
enum class Zone { kZ, kOffset, kNone };

struct Spelling {
  // Of the fraction. With a `step`, zeros at its end are dropped in groups of that many.
  int digits, step;
  char separator;
  Zone zone;
};

// Seconds since 1970, and the nanoseconds after them, which are never negative.
struct Moment {
  std::int64_t seconds;
  std::int32_t nanos;
};

template <class Unit, int kDigits = 0, int kStep = 0, char kSeparator = 'T', Zone kZone = Zone::kZ>
struct Time : std::chrono::time_point<std::chrono::system_clock, Unit> {
  using Point = std::chrono::time_point<std::chrono::system_clock, Unit>;
  static constexpr Spelling spelling{kDigits, kStep, kSeparator, kZone};

  Time() = default;
  explicit Time(std::int64_t ticks) : Point(Unit(ticks)) {}

  explicit Time(Moment moment) {
    const __int128 ticks = __int128{moment.seconds} * kPerSecond + moment.nanos / kTickNanos;
    if (ticks != std::int64_t(ticks)) throw std::runtime_error("a time that 64 bits cannot hold");
    *this = Time(std::int64_t(ticks));
  }

  std::int64_t ticks() const { return this->time_since_epoch().count(); }

  Moment moment() const {
    const std::int64_t rest = ticks() % kPerSecond, borrowed = rest < 0;
    const std::int32_t nanos = (rest + borrowed * kPerSecond) * kTickNanos;
    return {ticks() / kPerSecond - borrowed, nanos};
  }

 private:
  static constexpr std::int64_t kPerSecond = Unit::period::den;
  static constexpr std::int64_t kTickNanos = 1'000'000'000 / kPerSecond;
};

// What a decimal is in JSON.
enum class Json { kString, kNumber };

// Its value is units / 10^scale, with up to 18 digits.
template <int kScale, Json kJson = Json::kString>
struct Decimal {
  static constexpr int scale = kScale;
  std::int64_t units = 0;

  Decimal() = default;
  explicit Decimal(std::int64_t units) : units(units) {}
};

// A decimal of up to 38 digits, where each value has a scale of its own.
template <Json kJson = Json::kString>
struct WideDecimal {
  __int128 units = 0;
  std::uint8_t scale = 0;
};

template <class T>
constexpr bool is_time = false;
template <class Unit, int kDigits, int kStep, char kSeparator, Zone kZone>
constexpr bool is_time<Time<Unit, kDigits, kStep, kSeparator, kZone>> = true;

template <class T>
constexpr bool is_wide_decimal = false;
template <Json kJson>
constexpr bool is_wide_decimal<WideDecimal<kJson>> = true;

template <class T>
constexpr bool is_decimal = is_wide_decimal<T>;
template <int kScale, Json kJson>
constexpr bool is_decimal<Decimal<kScale, kJson>> = true;

template <class T>
constexpr bool is_decimal_number = std::is_same_v<T, WideDecimal<Json::kNumber>>;
template <int kScale>
constexpr bool is_decimal_number<Decimal<kScale, Json::kNumber>> = true;

}  // namespace worker
