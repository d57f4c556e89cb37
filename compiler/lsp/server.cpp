#include "lsp/server.h"

#include "lsp/problems.h"
#include "lsp/requests.h"
#include "lsp/reviewer.h"
#include "lsp/transport.h"
#include "lsp/uri.h"
#include "lsp/well_formed.h"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fmt/core.h>
#include <utility>

namespace devsc::lsp {
namespace {

enum class ErrorCode : std::int32_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestFailed = -32803,
};

struct ProtocolError : std::runtime_error {
  ProtocolError(ErrorCode code, const std::string& message) : std::runtime_error(message), code(code) {}
  ErrorCode code;
};

void send(Json message) {
  message["jsonrpc"] = "2.0";
  send_message(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void send_error(const Json& id, ErrorCode code, std::string_view message) {
  send({{"id", id}, {"error", {{"code", static_cast<int>(code)}, {"message", message}}}});
}

std::string document_uri(const Json& parameters) { return parameters.at("textDocument").at("uri"); }

host::Path path_in(const Json& holder) { return path_of_uri(holder.at("uri").get<std::string>()); }

std::string apply_change(const std::string& text, const Json& change) {
  std::string inserted = change.at("text");
  if (!change.contains("range"))
    return inserted;
  const source::SourceFile file("", text);
  const std::uint32_t begin = decode_offset(file, change["range"].at("start"));
  const std::uint32_t end = decode_offset(file, change["range"].at("end"));
  return text.substr(0, begin) + inserted + text.substr(std::max(begin, end));
}

bool is_running(pid_t process) { return kill(process, 0) == 0 || errno == EPERM; }

class Server {
public:
  explicit Server(pid_t editor) { end_with(editor); }

  [[noreturn]] void run() {
    Inbox inbox;
    for (;;) {
      while (inbox.is_idle(std::chrono::seconds(1)))
        look_around();
      const std::optional<std::string> message = inbox.receive();
      const std::scoped_lock lock(mutex_);
      if (!message) {
        refresh();
        leave();
      }
      handle(Json::parse(well_formed(*message), nullptr, false));
      // A burst of edits is checked once, after the last.
      if (inbox.is_idle())
        refresh();
    }
  }

private:
  enum class Stage : std::uint8_t { New, Serving, ShutDown };

  [[noreturn]] void leave() const { std::_Exit(stage_ == Stage::ShutDown ? 0 : 1); }

  /// From inside a container the editor's process cannot be seen, though it runs.
  void end_with(pid_t editor) {
    if (editor_ == 0 && editor > 0 && is_running(editor))
      editor_ = editor;
  }

  /// For what no message tells: that the editor has died, or that a file has changed.
  void look_around() {
    const std::scoped_lock lock(mutex_);
    if (editor_ != 0 && !is_running(editor_))
      leave();
    refresh();
  }

  void handle(const Json& message) {
    if (message.is_discarded()) {
      send_error(nullptr, ErrorCode::ParseError, "the message is not JSON");
      return;
    }
    if (message.contains("result") || message.contains("error"))
      return;
    const Json id = message.contains("id") ? message["id"] : Json();
    if (!message.contains("method") || !message["method"].is_string()) {
      send_error(id, ErrorCode::InvalidRequest, "the message has no method");
      return;
    }
    const Json parameters = message.value("params", Json::object());
    if (message.contains("id"))
      respond(id, message["method"], parameters);
    else
      take_notice(message["method"], parameters);
  }

  void respond(const Json& id, const std::string& method, const Json& parameters) {
    try {
      send({{"id", id}, {"result", answer(method, parameters)}});
    } catch (const ProtocolError& error) {
      send_error(id, error.code, error.what());
    } catch (const host::Failure& refusal) {
      send_error(id, ErrorCode::RequestFailed, refusal.what());
    } catch (const Json::exception& error) {
      send_error(id, ErrorCode::InvalidParams, error.what());
    } catch (const std::exception& bug) {
      send_error(id, ErrorCode::InternalError, bug.what());
    }
  }

  Json answer(const std::string& method, const Json& parameters) {
    if (stage_ == Stage::New && method == "initialize")
      return initialize(parameters);
    if (stage_ == Stage::New)
      throw ProtocolError(ErrorCode::ServerNotInitialized, "`initialize` must come first");
    if (stage_ == Stage::ShutDown || method == "initialize")
      throw ProtocolError(ErrorCode::InvalidRequest, fmt::format("it is too late for `{}`", method));
    if (method == "shutdown") {
      stage_ = Stage::ShutDown;
      return nullptr;
    }
    const Handler handler = find_handler(method);
    if (!handler)
      throw ProtocolError(ErrorCode::MethodNotFound, fmt::format("there is no method `{}`", method));
    const Document& document = open_document(parameters);
    refresh();
    if (!document.snapshot)
      throw ProtocolError(ErrorCode::InternalError, "the document could not be checked");
    return handler({client_, workspace_, document, *document.snapshot, parameters});
  }

  [[nodiscard]] const Document& open_document(const Json& parameters) const {
    const auto found = workspace_.documents().find(document_uri(parameters));
    if (found == workspace_.documents().end())
      throw ProtocolError(ErrorCode::InvalidParams, document_uri(parameters) + " is not open");
    return found->second;
  }

  Json initialize(const Json& parameters) {
    if (const Json folders = parameters.value("workspaceFolders", Json()); folders.is_array()) {
      for (const Json& folder : folders)
        workspace_.add_folder(path_in(folder));
    } else if (const Json root = parameters.value("rootUri", Json()); root.is_string()) {
      workspace_.add_folder(path_of_uri(root.get<std::string>()));
    }
    if (const Json editor = parameters.value("processId", Json()); editor.is_number_integer())
      end_with(editor.get<pid_t>());
    client_ = decode_client(parameters.value("capabilities", Json()));
    stage_ = Stage::Serving;
    return {{"capabilities", capabilities(client_)}, {"serverInfo", {{"name", "devsc"}}}};
  }

  /// A notification has no answer, so what is wrong with one goes to the editor's log.
  void take_notice(const std::string& method, const Json& parameters) {
    if (method == "exit")
      leave();
    try {
      if (stage_ == Stage::Serving)
        apply_notice(method, parameters);
    } catch (const std::exception& error) {
      fmt::print(stderr, "devsc: ignoring {}: {}\n", method, error.what());
    }
  }

  void apply_notice(const std::string& method, const Json& parameters) {
    if (method == "textDocument/didOpen") {
      set_text(parameters, parameters.at("textDocument").at("text"));
    } else if (method == "textDocument/didChange") {
      std::string text = open_document(parameters).text;
      for (const Json& change : parameters.at("contentChanges"))
        text = apply_change(text, change);
      set_text(parameters, std::move(text));
    } else if (method == "textDocument/didClose") {
      workspace_.close(document_uri(parameters));
      has_closed_ = true;
    } else if (method == "workspace/didChangeWorkspaceFolders") {
      for (const Json& folder : parameters.at("event").at("removed"))
        workspace_.remove_folder(path_in(folder));
      for (const Json& folder : parameters.at("event").at("added"))
        workspace_.add_folder(path_in(folder));
    }
  }

  void set_text(const Json& parameters, std::string text) {
    workspace_.set(document_uri(parameters), parameters["textDocument"].value("version", 0), std::move(text));
  }

  void refresh() {
    if (stage_ != Stage::Serving)
      return;
    const std::vector<SnapshotPtr> fresh = workspace_.refresh();
    if (std::exchange(has_closed_, false) || !fresh.empty())
      publish();
    for (const SnapshotPtr& snapshot : fresh)
      if (!snapshot->diagnostics.has_errors())
        reviewer_.submit(snapshot);
  }

  /// While edits wait to be checked, the `refresh` that follows them publishes this too.
  void accept_review(const Snapshot& snapshot, source::Diagnostics diagnostics) {
    const std::scoped_lock lock(mutex_);
    if (workspace_.accept_review(snapshot, std::move(diagnostics)) && workspace_.is_fresh() && stage_ == Stage::Serving)
      publish();
  }

  /// By URI, the diagnostics that all open documents together find in each file.
  [[nodiscard]] std::map<std::string, Json> gather() const {
    std::map<std::string, Json> reports;
    std::set<std::string> seen;
    for (const auto& [uri, document] : workspace_.documents()) {
      reports[uri]["version"] = document.version;
      if (!document.snapshot)
        continue;
      for (const source::Diagnostic& problem : problems_of(document)) {
        const Span span = problem.primary.span;
        const std::string holder = workspace_.uri_of(*document.snapshot, span.file);
        if (seen.insert(fmt::format("{} {} {}", holder, span.begin, problem.message)).second)
          reports[holder]["diagnostics"].push_back(encode_diagnostic(client_, workspace_, *document.snapshot, problem));
      }
    }
    return reports;
  }

  /// Sends the reports that differ from those sent before.
  void publish() {
    std::map<std::string, Json> reports = gather();
    for (const auto& [uri, report] : published_)
      reports.try_emplace(uri);
    for (auto& [uri, report] : reports) {
      const bool is_over = report.is_null();
      report["uri"] = uri;
      report.emplace("diagnostics", Json::array());
      if (std::exchange(published_[uri], report) != report)
        send({{"method", "textDocument/publishDiagnostics"}, {"params", report}});
      if (is_over)
        published_.erase(uri);
    }
  }

  std::mutex mutex_; ///< over everything below, and standard output
  Stage stage_ = Stage::New;
  pid_t editor_ = 0; ///< the process to end with, if there is one
  Client client_;
  bool has_closed_ = false; ///< a document, whose diagnostics are still shown
  Workspace workspace_;
  std::map<std::string, Json> published_;
  Reviewer reviewer_{
      [this](const Snapshot& snapshot, source::Diagnostics found) { accept_review(snapshot, std::move(found)); }};
};

} // namespace

void serve(std::int32_t editor) { Server(editor).run(); }

} // namespace devsc::lsp
