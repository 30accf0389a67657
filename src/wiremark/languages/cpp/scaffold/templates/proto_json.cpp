#include <google/protobuf/util/field_comparator.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>

#include "mapping.h"

// A record has no room for an extension, or for more of a time's digits than its type keeps.
void require_kept(const mapping::pb::Root& given, const Root& record) {
  mapping::pb::Root kept;
  mapping::lift(record, kept);
  google::protobuf::util::DefaultFieldComparator comparator;
  comparator.set_treat_nan_as_equal(true);
  std::string report;
  bool is_same;
  {
    // The report is whole once the differencer is gone.
    google::protobuf::util::MessageDifferencer differencer;
    differencer.set_field_comparator(&comparator);
    differencer.ReportDifferencesToString(&report);
    is_same = differencer.Compare(given, kept);
  }
  if (!is_same) throw std::runtime_error("a record cannot hold all of it: " + report);
}

namespace plain {

Root from_json(const std::string& text) {
  mapping::pb::Root message;
  const auto status = ::google::protobuf::util::JsonStringToMessage(text, &message);
  if (!status.ok()) throw std::runtime_error(std::string(status.message()));
  Root record;
  mapping::lower(message, record);
  require_kept(message, record);
  return record;
}

std::string to_json(const Root& record) {
  mapping::pb::Root message;
  mapping::lift(record, message);
  std::string text;
  const auto status = ::google::protobuf::util::MessageToJsonString(message, &text);
  if (!status.ok()) throw std::runtime_error(std::string(status.message()));
  return text;
}

}  // namespace plain
