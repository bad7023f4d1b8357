#include "authoring/formats/collada/package.h"

#include <unzip.h>

#include <pugixml.hpp>

#include "authoring/formats/images/images.h"
#include "authoring/formats/text/unpacking.h"
#include "authoring/formats/text/urls.h"
#include "authoring/formats/text/words.h"

namespace limber::collada {
namespace {

constexpr std::size_t kMostMembers = 4096;

/// The path in a URL, as exporters write it: "file:///C:/a%20b.png", "file://..\\a.png", "a.png".
std::string to_reference(std::string_view url) {
  std::string path = percent_decoded(url);
  std::ranges::replace(path, '\\', '/');
  // Whatever stands where a host could is taken for a folder, so no other machine is asked.
  if (lower_case(path).starts_with("file://")) path.erase(0, 7);
  return path;
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace

Package::Package(Path path, Warnings& warnings)
    : path_(std::move(path)), warnings_(warnings), archive_(nullptr, unzClose) {
  if (extension_of(path_) == ".zae") list_archive();
}

void Package::list_archive() {
  archive_.reset(unzOpen64(path_.string().c_str()));
  if (!archive_) {
    throw Error("{}: is missing or is no whole ZIP archive; copy or export it again",
                to_text(path_));
  }
  bytes_left_ = unpacking_limit(std::filesystem::file_size(path_));
  for (int status = unzGoToFirstFile(archive_.get()); status == UNZ_OK;
       status = unzGoToNextFile(archive_.get())) {
    if (members_.size() == kMostMembers) {
      throw Error("{}: holds more than the limit of {} files; unpack it and open the .dae file",
                  to_text(path_), kMostMembers);
    }
    std::array<char, 256> name{};
    unzGetCurrentFileInfo64(archive_.get(), nullptr, name.data(), name.size() - 1, nullptr, 0,
                            nullptr, 0);
    members_.emplace_back(name.data());
  }
}

const std::string* Package::find_member(std::string_view path) const {
  const std::string wanted = lower_case(path);
  const std::string* best = nullptr;
  for (const std::string& member : members_) {
    const std::string name = lower_case(member);
    if (file_name(name) != file_name(wanted)) continue;
    if (best == nullptr || wanted.ends_with(name) || name.ends_with(wanted)) best = &member;
  }
  return best;
}

std::string Package::extract(const std::string& member) {
  void* const zip = archive_.get();
  unz_file_info64 info{};
  const bool is_open =
      unzLocateFile(zip, member.c_str(), 1) == UNZ_OK &&
      unzGetCurrentFileInfo64(zip, &info, nullptr, 0, nullptr, 0, nullptr, 0) == UNZ_OK &&
      unzOpenCurrentFile(zip) == UNZ_OK;
  if (info.uncompressed_size >= bytes_left_) {
    throw Error("{}: {}; unpack it and open the .dae file", to_text(path_), past_unpacking_limit());
  }
  bytes_left_ -= info.uncompressed_size;
  std::string bytes(info.uncompressed_size, '\0');
  if (!is_open ||
      unzReadCurrentFile(zip, bytes.data(), static_cast<unsigned>(bytes.size())) !=
          std::ssize(bytes) ||
      unzCloseCurrentFile(zip) != UNZ_OK) {
    throw Error("{}: {} in it is damaged; copy or export the archive again", to_text(path_),
                quote(member));
  }
  return bytes;
}

std::string Package::read_document() {
  if (!archive_) return read_file(path_);
  if (const std::string* manifest = find_member("manifest.xml")) {
    pugi::xml_document xml;
    const std::string bytes = extract(*manifest);
    xml.load_string(naming(to_text(path_) + ": manifest.xml", [&] {
                      return decode_text(bytes, TextSyntax::kXml);
                    }).c_str());
    const std::string_view url = trim(xml.child_value("dae_root"));
    const std::string* root = find_member(to_reference(url.substr(0, url.find('#'))));
    if (root != nullptr && !url.empty()) return extract(*root);
  }
  for (const std::string& member : members_) {
    if (lower_case(member).ends_with(".dae")) return extract(member);
  }
  throw Error("{}: holds no .dae file; export it again", to_text(path_));
}

Image Package::read_image(std::string_view url) {
  const std::string reference = to_reference(url);
  Image image{std::string(file_name(reference)), {}};
  if (const std::string* member = find_member(reference)) {
    const std::string bytes = extract(*member);
    image.bytes.assign(bytes.begin(), bytes.end());
  } else {
    image.bytes = find_texture(path_, reference, warnings_);
  }
  return image;
}

}  // namespace limber::collada
