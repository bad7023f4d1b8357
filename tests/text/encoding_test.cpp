#include "authoring/formats/text/encoding.h"

#include "runtime/core/error.h"
#include "tests/support/read_options.h"
#include "tests/support/testing.h"
#include "tests/support/text.h"

namespace limber {
namespace {

using namespace std::string_literals;
using enum TextSyntax;

TEST(Encoding, AByteOrderMarkOverridesTheOption) {
  const test::ScopedReadOptions options({.encoding = "shift_jis"});
  EXPECT_EQ(decode_text("\xEF\xBB\xBFü\n𝄞"), "ü\n𝄞");
  EXPECT_EQ(decode_text("\xFF\xFE\xFC\0\n\0\x34\xD8\x1E\xDD"s), "ü\n𝄞");
  EXPECT_EQ(decode_text("\xFE\xFF\0\xFC\0\n\xD8\x34\xDD\x1E"s), "ü\n𝄞");
}

TEST(Encoding, AnXmlDeclarationOverridesTheOption) {
  const test::ScopedReadOptions options({.encoding = "windows-1251"});
  const auto decode_body = [](const std::string& attributes, const std::string& body) {
    const std::string text = decode_text("<?xml version='1.0' " + attributes + "?>" + body, kXml);
    return text.substr(text.find('>') + 1);
  };
  EXPECT_EQ(decode_body("encoding=\"windows-1252\"", "\x80\xEA"), "€ê");
  EXPECT_EQ(decode_body("encoding = 'Shift_JIS' ", "\x93\xAA\\~"), "頭\\~");
  EXPECT_EQ(decode_body("", "\xEA"), "к");
  EXPECT_EQ(decode_body("encoding='utf-16'", "\xEA"), "к");
  EXPECT_EQ(decode_text("<\0?\0\xFC\0"s, kXml), "<?ü");
  EXPECT_TRUE(test::fails_with([&] { decode_body("encoding='UTF-8'", "\n\xEA"); },
                               {"line 2:", "XML declaration"}));
  EXPECT_TRUE(test::fails_with([&] { decode_body("encoding='utf-8//IGNORE'", ""); },
                               {"line 1:", "unknown"}));
}

TEST(Encoding, TheOptionDoesNotApplyToFormatsThatRequireUtf8) {
  const test::ScopedReadOptions options({.encoding = "CP1252"});
  EXPECT_EQ(decode_text("H\xFC\x66te"), "Hüfte");
  EXPECT_EQ(decode_name("H\xFC\x66te"), "Hüfte");
  EXPECT_EQ(decode_text("Hüfte", kUtf8Only), "Hüfte");
  EXPECT_EQ(decode_text(std::string(5000, '\x80')), test::repeated("€", 5000));
}

TEST(Encoding, AnUnknownNameIsRejected) {
  EXPECT_TRUE(test::fails_with([] { set_read_options({.encoding = "klingon"}); }, {"'klingon'"}));
  EXPECT_EQ(get_read_options().encoding, "");
}

TEST(Encoding, AnInvalidByteIsReportedOnItsLineAtAnyOffset) {
  const std::vector<std::string> characters{"a", "7", " ", "ü", "頭", "𝄞", "\n", "\r\n"};
  const std::vector<std::string> invalid{"\xFC", "\x80", "\xE9\xA0", "\xC0\xAF", "\xED\xA0\x80"};
  test::Random random(16);
  for (int trial = 0; trial < 200; ++trial) {
    std::string text;
    for (int count = random.below(1500); count > 0; --count) text += characters[random.below(8)];
    ASSERT_EQ(decode_text(text), text);
    const std::string line = fmt::format("line {}:", 1 + std::ranges::count(text, '\n'));
    EXPECT_TRUE(
        test::fails_with([&] { decode_text(fmt::format("{0}{1}{0}", text, invalid[trial % 5])); },
                         {line, "UTF-8", "--encoding"}));
  }
}

TEST(Encoding, RandomBytesGiveValidUtf8OrAnError) {
  const std::vector<std::string> prefixes{"", "\xFF\xFE", "\xFE\xFF", "<?xml encoding",
                                          "<?xml encoding='sjis'?>"};
  test::Random random(7);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string bytes = prefixes[trial % 5];
    for (int count = random.below(9); count > 0; --count)
      bytes += static_cast<char>(random.below(256));
    try {
      EXPECT_TRUE(is_valid_utf8(decode_text(bytes, kXml)));
    } catch (const Error& error) {
      EXPECT_TRUE(test::mentions(error.what(), {"line "}));
    }
  }
}

}  // namespace
}  // namespace limber
