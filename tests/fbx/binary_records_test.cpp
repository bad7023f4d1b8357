#include <algorithm>

#include "authoring/formats/fbx/records.h"
#include "tests/support/testing.h"

namespace limber::test {
namespace {

/// A binary FBX whose top-level records have one value each.
class BinaryWriter {
 public:
  BinaryWriter(bool is_big_endian, std::uint32_t version)
      : is_big_endian_(is_big_endian), is_wide_(version >= 7500) {
    file += static_cast<char>(is_big_endian) + encode(version);
  }

  template <class T>
  [[nodiscard]] std::string encode(T value) const {
    std::string bytes(reinterpret_cast<const char*>(&value), sizeof value);
    if (is_big_endian_) std::ranges::reverse(bytes);
    return bytes;
  }

  void add(char name, const std::string& value, bool has_end_offset = true) {
    const std::size_t end = file.size() + (is_wide_ ? 26 : 14) + value.size();
    for (const std::size_t size : {has_end_offset ? end : 0, std::size_t{1}, value.size()}) {
      file += is_wide_ ? encode<std::uint64_t>(size) : encode<std::uint32_t>(size);
    }
    file += std::string{1, name} + value;
  }

  std::string file{"Kaydara FBX Binary  \0\x1A", 22};

 private:
  bool is_big_endian_;
  bool is_wide_;
};

TEST(FbxRecords, EveryByteOrderAndEndingGivesTheSameValues) {
  const std::string footer = std::string(16, '\xFA') + std::string(132, '\0') +
                             "\xF8\x5A\x8C\x6A\xDE\xF5\xD9\x7E\xEC\xE9\x0C\xE3\x75\x8F\x29\x0B";
  for (int variant = 0; variant < 4; ++variant) {
    BinaryWriter writer(variant % 2 == 1, variant < 2 ? 7400 : 7500);
    const std::string array_header = writer.encode(1) + writer.encode(0);
    writer.add('Z', "Z\xC8");
    writer.add('L', "L" + writer.encode<std::int64_t>(-5'000'000'000), false);
    writer.add('d', "d" + array_header + writer.encode(8) + writer.encode(0.3));
    writer.add('i', "i" + array_header + writer.encode(4) + writer.encode(70'000));
    for (const std::string& ending :
         {std::string(), std::string(5, '\0'), footer, std::string(25, '\0') + footer}) {
      const std::string file = writer.file + ending;
      const fbx::Record root = fbx::parse_records(file);
      ASSERT_EQ(root.children.size(), 4U);
      EXPECT_EQ(root["Z"].number_or(0), 200);
      EXPECT_EQ(root["L"].values.at(0).integer(), -5'000'000'000);
      EXPECT_EQ(root["d"].numbers(), std::vector{0.3});
      EXPECT_EQ(root["i"].words(), std::vector{70'000U});
    }
  }
}

}  // namespace
}  // namespace limber::test
