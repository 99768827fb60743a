#include "core/text.h"
#include "test/report.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <fmt/core.h>

#include <sstream>

// https://github.com/testmoapp/junitxml

namespace loopsim::cli {
namespace {

using boost::property_tree::ptree;

/// Printable text may still hold the two characters that XML cannot.
std::string xml_text(std::string text) {
    boost::replace_all(text, "\xEF\xBF\xBE", "\\ufffe");
    boost::replace_all(text, "\xEF\xBF\xBF", "\\uffff");
    return text;
}

ptree test_case(const TestResult& result) {
    ptree element;
    element.put("<xmlattr>.name", xml_text(printable(result.title())));
    element.put("<xmlattr>.classname", "loopsim");
    element.put("<xmlattr>.file", xml_text(printable(result.path)));
    element.put("<xmlattr>.time", fmt::format("{:.3f}", result.seconds));
    if (result.is_bad()) {
        ptree& trouble = element.put(result.verdict == Verdict::failed ? "failure" : "error",
                                     xml_text(without_colour(result.details)));
        trouble.put("<xmlattr>.message", xml_text(result.headline));
    } else if (result.search != Search::none) {
        element.put("system-out", (result.search == Search::bounded ? "bounded: " : "complete: ") +
                                      result.coverage);
    }
    return element;
}

} // namespace

std::string junit_xml(const std::vector<TestResult>& results) {
    ptree document;
    ptree& suites = document.put_child("testsuites", {});
    ptree& suite = suites.put_child("testsuite", {});
    std::size_t failures = 0;
    std::size_t errors = 0;
    double seconds = 0;
    for (const TestResult& result : results) {
        suite.add_child("testcase", test_case(result));
        (result.verdict == Verdict::failed ? failures : errors) += result.is_bad() ? 1 : 0;
        seconds += result.seconds;
    }
    for (ptree* element : {&suites, &suite}) {
        element->put("<xmlattr>.name", "loopsim");
        element->put("<xmlattr>.tests", std::to_string(results.size()));
        element->put("<xmlattr>.failures", std::to_string(failures));
        element->put("<xmlattr>.errors", std::to_string(errors));
        element->put("<xmlattr>.time", fmt::format("{:.3f}", seconds));
    }
    std::ostringstream xml;
    write_xml(xml, document, boost::property_tree::xml_writer_make_settings<std::string>(' ', 2));
    return xml.str();
}

} // namespace loopsim::cli
