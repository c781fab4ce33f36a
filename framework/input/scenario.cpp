#include "framework/input/scenario.hpp"

#include <boost/algorithm/string/split.hpp>

#include <algorithm>
#include <charconv>
#include <set>

#include "framework/input/file.hpp"

namespace hedgerow {
namespace {

/// Walks a text without building it, for what the parser would accept, or would report without a line.
class Inspector : public nlohmann::json_sax<Json> {
 public:
  explicit Inspector(std::string_view text) : text_(text) {}

  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(number_integer_t) override { return true; }
  bool number_unsigned(number_unsigned_t) override { return true; }
  bool number_float(number_float_t, const string_t&) override { return true; }
  bool string(string_t&) override { return true; }
  bool binary(binary_t&) override { return true; }
  bool start_object(std::size_t) override { return enter(); }
  bool start_array(std::size_t) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    if (!keys_.back().insert(name).second)
      throw InputError("the key '{:.60}' is given twice in one object; remove one", name);
    return true;
  }

  bool parse_error(std::size_t position, const std::string&, const Json::exception& error) override {
    const std::string_view message = error.what(), before = text_.substr(0, position - 1);
    // The library's message is "[its code] where: what".
    const std::size_t what =
        message.find(": ") != std::string_view::npos ? message.find(": ") : message.find("] ");
    throw InputError("line {}: this is not valid JSON: {:.200}", std::ranges::count(before, '\n') + 1,
                     message.substr(what + 2));
  }

 private:
  bool enter() {
    if (std::ssize(keys_) == max_nesting)
      throw InputError("lists and objects are nested beyond the limit of {}", max_nesting);
    keys_.emplace_back();
    return true;
  }
  bool leave() {
    keys_.pop_back();
    return true;
  }

  std::string_view text_;
  std::vector<std::set<std::string>> keys_;
};

Json& child(Json& parent, const std::string& part, std::string_view key) {
  if (parent.is_array()) {
    std::size_t index = 0;
    const auto [end, problem] = std::from_chars(part.data(), part.data() + part.size(), index);
    if (problem == std::errc{} && *end == '\0' && index < parent.size()) return parent[index];
    throw InputError("cannot set '{}': '{}' is not a place in a list of {}, counted from 0", key, part,
                     parent.size());
  }
  expand_type(parent);
  if (parent.is_object() || parent.is_null()) return parent[part];
  throw InputError("cannot set '{}': {} has no part '{}'; set the whole value instead", key, parent.dump(),
                   part);
}

}  // namespace

Json parse_json(std::string_view text) {
  Inspector inspector(text);
  Json::sax_parse(text, &inspector, Json::input_format_t::json, true, true);
  return Json::parse(text, nullptr, true, true);
}

Scenario Scenario::load(const std::filesystem::path& file) {
  const std::string text = read_text(file);
  try {
    return {parse_json(text), file};
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

Scenario& Scenario::set(std::string_view key, Json value) {
  std::vector<std::string> parts;
  boost::split(parts, key, [](char letter) { return letter == '.'; });
  if (std::ssize(parts) > max_nesting)
    throw InputError("cannot set a key of more than {} parts", max_nesting);
  Json* place = &json;
  for (const std::string& part : parts) place = &child(*place, part, key);
  *place = std::move(value);
  return *this;
}

void expand_type(Json& value) {
  if (value.is_string()) value = {{"type", value}};
}

}  // namespace hedgerow
