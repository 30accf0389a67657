// Bytes and UUIDs as text.
#include "text.h"

namespace worker {
namespace {

constexpr char kBase64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr auto kBase64Values = [] {
  std::array<int, 256> values{};
  for (int& value : values) value = -1;
  for (int i = 0; i < 64; ++i) values[kBase64[i]] = i;
  return values;
}();

constexpr char kHex[] = "0123456789abcdef";
constexpr auto kHexValues = [] {
  std::array<int, 256> values{};
  for (int& value : values) value = -1;
  for (int i = 0; i < 16; ++i) values[kHex[i]] = values["0123456789ABCDEF"[i]] = i;
  return values;
}();
// Where each byte of a UUID is in its text.
constexpr int kUuidPlaces[] = {0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34};
constexpr std::size_t kUuidLength = 36;

}  // namespace

std::string_view to_text(const Bytes& value, std::string& scratch) {
  const std::size_t size = value.size();
  const std::uint8_t* in = value.data();
  scratch.resize((size + 2) / 3 * 4);
  char* out = scratch.data();
  for (std::size_t at = 0; at < size; at += 3) {
    const bool second = at + 1 < size, third = at + 2 < size;
    const int bits = in[at] << 16 | (second ? in[at + 1] << 8 : 0) | (third ? in[at + 2] : 0);
    *out++ = kBase64[bits >> 18];
    *out++ = kBase64[bits >> 12 & 63];
    *out++ = second ? kBase64[bits >> 6 & 63] : '=';
    *out++ = third ? kBase64[bits & 63] : '=';
  }
  return scratch;
}

void from_text(std::string_view text, Bytes& value) {
  while (!text.empty() && text.back() == '=') text.remove_suffix(1);
  value.resize(text.size() * 3 / 4);
  std::uint8_t* out = value.data();
  const auto digit = [&](std::size_t at) -> std::uint32_t {
    return at < text.size() ? kBase64Values[static_cast<std::uint8_t>(text[at])] : 0;
  };
  for (std::size_t at = 0; at < text.size(); at += 4) {
    const auto bits = digit(at) << 18 | digit(at + 1) << 12 | digit(at + 2) << 6 | digit(at + 3);
    if (bits >> 24) throw std::runtime_error("not base64");
    if (at + 1 < text.size()) *out++ = bits >> 16;
    if (at + 2 < text.size()) *out++ = bits >> 8;
    if (at + 3 < text.size()) *out++ = bits;
  }
}

std::string_view to_text(const Uuid& value, std::string& scratch) {
  char* out = scratch.assign(kUuidLength, '-').data();
  for (int i = 0; i < 16; ++i) {
    out[kUuidPlaces[i]] = kHex[value.bytes[i] >> 4];
    out[kUuidPlaces[i] + 1] = kHex[value.bytes[i] & 15];
  }
  return scratch;
}

void from_text(std::string_view text, Uuid& value) {
  const bool has_outline = text.size() == kUuidLength && text[8] == '-' && text[13] == '-' &&
                           text[18] == '-' && text[23] == '-';
  if (!has_outline) throw std::runtime_error("not a UUID");
  const auto digit = [&](int at) -> std::uint32_t {
    return kHexValues[static_cast<std::uint8_t>(text[at])];
  };
  std::uint32_t all_bits = 0;
  for (int i = 0; i < 16; ++i) {
    const std::uint32_t bits = digit(kUuidPlaces[i]) << 4 | digit(kUuidPlaces[i] + 1);
    value.bytes[i] = bits;
    all_bits |= bits;
  }
  if (all_bits >> 8) throw std::runtime_error("not a UUID");
}

}  // namespace worker
