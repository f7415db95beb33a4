#include "server.hpp"

#include <httplib.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "access.hpp"
#include "editing/editing.hpp"
#include "embedded.hpp"
#include "on_show.hpp"
#include "routes.hpp"
#include "tilereel/files.hpp"
#include "tilereel/json.hpp"

namespace tilereel::editor {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* loopback = "127.0.0.1";
constexpr const char* reel_route = "/api/reel";  // Its reply is not JSON.
constexpr const char* painter_folder = "/js/src/";
constexpr std::size_t most_body_bytes = std::size_t{256} << 20;

const std::map<std::string, Route>& json_routes() {
    static const std::map<std::string, Route> routes{
        {"/generate", generate_files},
        {"/api/analyze", analyze_state},
        {"/api/merge", merge_tilesets},
        {"/api/recut", recut_sheet},
        {"/api/build", build_state},
        {"/api/play", play_clips},
        {"/api/moved", list_moved_sheets},
        {"/api/repair", repair_sheet},
        {"/api/travel", travel_repair},
        {"/api/map", describe_map},
        {"/api/probe", probe_map},
        {"/api/places", find_places},
        {"/api/frames", propose_frames},
        {"/api/marks", plan_assignment},
        {"/api/open", open_document},
        {"/api/rebase", rebase_document},
        {"/api/foresee", foresee_save},
        {"/api/save", save_work},
        {"/api/copy", save_copy},
        {"/api/findings", list_findings},
        {"/api/uses", find_uses},
        {"/api/rename", plan_renaming},
        {"/api/examples", [](const Workspace& workspace, Fields& /*request*/) {
             workspace.add_examples();
             return list_project(workspace, "");
         }}};
    return routes;
}

/// Whether a route runs without the write lock. These routes only read, and may take seconds.
bool may_run_alongside(Route route) {
    return route == list_findings || route == find_uses || route == plan_renaming ||
           route == foresee_save || route == list_moved_sheets || route == describe_map ||
           route == play_clips || route == probe_map || route == find_places ||
           route == propose_frames;
}

/// Sends text uncompressed. Given it as content, httplib would spend seconds a megabyte on Brotli,
/// for types that depend on its version. No version compresses a provider of known length.
void send_text(Response& response, std::string text, const char* type) {
    const std::size_t size = text.size();
    response.set_content_provider(
        size, type,
        [text = std::move(text)](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
            const auto part = std::string_view(text).substr(std::min(offset, text.size()), length);
            return !part.empty() && sink.write(part.data(), part.size());
        });
}

void send_json(Response& response, const Value& value) {
    send_text(response, to_json(value, {.indent = 0}), "application/json; charset=utf-8");
}

void send_error(Response& response, int status, const std::string& code, const std::string& text,
                const Value& fault = {}) {
    response.status = status;
    send_json(response, Value::Object{{"error", text}, {"code", code}, {"fault", fault}});
}

[[noreturn]] void refuse_body() {
    throw Error("too-large", {}, "the request is over the limit of 256 MiB");
}

/// Reads at most most_body_bytes, whether the body has a length or comes in chunks.
std::string read_body(const Request& request, const httplib::ContentReader& reader) {
    if (parse_real(request.get_header_value("Content-Length")).value_or(0) > most_body_bytes) {
        refuse_body();
    }
    std::string body;
    bool too_large = false;
    const bool has_body =
        request.has_header("Content-Length") || request.has_header("Transfer-Encoding");
    const bool whole = !has_body || reader([&](const char* bytes, std::size_t count) {
        too_large = body.size() + count > most_body_bytes;
        body.append(bytes, too_large ? 0 : count);
        return !too_large;
    });
    if (too_large) {
        refuse_body();
    }
    if (!whole) {
        throw Error("bad-request", {}, "the request was cut off");
    }
    return body;
}

Value parse_request(std::string body) {
    try {
        Value request = parse_json(std::move(body), "request");
        if (request.get<Value::Object>() == nullptr) {
            throw Error("bad-value", {}, "the request must be a JSON object");
        }
        return request;
    } catch (const Error& error) {
        throw Error("bad-request", error.diagnostic().where, error.diagnostic().message);
    }
}

/// The page's scripts and styles are the same for everyone, and are asked for without a token.
bool is_public(const Request& request) {
    return request.method == "GET" &&
           (request.path.rfind('/') == 0 || request.path.starts_with(painter_folder)) &&
           (request.path.ends_with(".js") || request.path.ends_with(".css"));
}

/// The token that a request carries, in "Authorization: Bearer" or else in "?token=".
std::string token_in(const Request& request) {
    constexpr std::string_view scheme = "bearer ";
    const std::string header = request.get_header_value("Authorization");
    return ascii_lower(header).starts_with(scheme)
               ? std::string(trim(std::string_view(header).substr(scheme.size())))
               : request.get_param_value("token");
}

/// Appends the token to each "downloadUrl" in a reply's "files", so that it works as a plain link.
void sign_downloads(Value& reply, const std::string& token) {
    for (Value& file : items_under(reply, "files")) {
        if (Value* address = file.find("downloadUrl")) {
            *address = address->text() + "&token=" + token;
        }
    }
}

class EditorServer {
public:
    EditorServer(const std::filesystem::path& folder, ServerEvents events)
        : workspace_(folder), events_(std::move(events)) {
        // Allow one request for each connection. Otherwise the unread body of a refused request
        // could be parsed as the next request.
        http_.set_keep_alive_max_count(1);
        http_.set_tcp_nodelay(true);
        // read_body() applies our limit. httplib's own is lifted: newer versions default to 100 MB,
        // and older ones do not count chunks.
        http_.set_payload_max_length(SIZE_MAX);
        // httplib's default would let a second server share a busy port.
        http_.set_socket_options([]([[maybe_unused]] socket_t socket) {
#ifndef _WIN32
            const int yes = 1;
            setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
#endif
        });
        http_.set_default_headers(
            {{"Content-Security-Policy",
              "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"},
             {"Cross-Origin-Resource-Policy", "same-origin"},
             {"Referrer-Policy", "same-origin"},  // The page's address holds the token.
             {"X-Content-Type-Options", "nosniff"},
             {"Cache-Control", "no-cache"}});
        http_.set_pre_routing_handler([this](const Request& request, Response& response) {
            using Handled = httplib::Server::HandlerResponse;
            return admit(request, response) ? Handled::Unhandled : Handled::Handled;
        });
        http_.Get(".*", [this](const Request& request, Response& response) {
            guarded(request, response, [&] { get(request, response); });
        });
        const auto with_body = [this](const Request& request, Response& response,
                                      const httplib::ContentReader& reader) {
            guarded(request, response,
                    [&] { send(request, read_body(request, reader), response); });
        };
        http_.Post(".*", with_body);
        http_.Put(".*", with_body);
    }

    void run(int port) {
        const int bound = port == 0 ? http_.bind_to_any_port(loopback)
                                    : (http_.bind_to_port(loopback, port) ? port : -1);
        if (bound < 0) {
            throw Error(
                "port-in-use", {},
                "cannot listen on port " + std::to_string(port) + ": it is in use, or not allowed",
                "choose another with --port, or leave that out");
        }
        port_ = ":" + std::to_string(bound);
        events_.ready(std::string("http://") + loopback + port_ + "/?token=" + token_);
        http_.listen_after_bind();
    }

private:
    /// Whether a request may go on; if not, the refusal is put in `response`. The checks of Origin
    /// and Host stop other sites and DNS rebinding, and the token stops other local users.
    bool admit(const Request& request, Response& response) const {
        const std::string host = request.get_header_value("Host");
        const bool own_host = host == loopback + port_ || host == "localhost" + port_;
        const bool own_origin =
            !request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host;
        const bool known = request.method == "GET" ||
                           (request.method == "PUT" && request.path == "/api/file") ||
                           (request.method == "POST" &&
                            (json_routes().contains(request.path) || request.path == reel_route));
        const bool has_token = is_same_token(token_in(request), token_);
        if (has_token) {
            events_.visited();
        }
        if (!own_host || !own_origin) {
            send_error(response, 403, "foreign", "only the editor's own page may use this server");
        } else if (!has_token && !is_public(request)) {
            response.set_header("WWW-Authenticate", "Bearer");
            send_error(response, 401, "bad-token",
                       "the token is missing or wrong; use the whole address that 'tilereel edit' "
                       "printed");
        } else if (!known) {
            send_error(response, 404, "bad-request", "there is no such route");
        } else if (request.has_header("Content-Encoding") || request.is_multipart_form_data()) {
            send_error(response, 415, "bad-request",
                       "the body must be neither compressed nor multipart");
        } else {
            return true;
        }
        return false;
    }

    template <typename Work>
    void guarded(const Request& request, Response& response, const Work& work) const {
        try {
            work();
        } catch (const Error& error) {
            const std::map<std::string, int> statuses{{"bad-request", 400},
                                                      {"outside-folder", 403},
                                                      {"changed-on-disk", 409},
                                                      {"too-large", 413},
                                                      {"folder-busy", 503}};
            Diagnostic cause = error.diagnostic();
            int usual = cause.code == "missing-file" ? 404 : 400;
            if (request.path == "/generate" || cause.code == "cannot-write") {
                usual = cause.code == "name-taken" ? 409 : 500;
            }
            if (cause.where.file.is_absolute()) {
                cause.where.file = cause.where.file.lexically_proximate(workspace_.root());
            }
            send_error(response, statuses.contains(cause.code) ? statuses.at(cause.code) : usual,
                       cause.code, to_string(cause), workspace_.tree_of(cause));
        } catch (const std::exception& error) {
            send_error(response, 500, "failed", error.what());
        }
    }

    void get(const Request& request, Response& response) const {
        static const std::map<std::string, const char*> types{
            {".html", "text/html; charset=utf-8"},
            {".js", "text/javascript; charset=utf-8"},
            {".css", "text/css; charset=utf-8"},
            {".png", "image/png"},
            {".jpg", "image/jpeg"},
            {".jpeg", "image/jpeg"},
            {".gif", "image/gif"},
            {".webp", "image/webp"},
            {".bmp", "image/bmp"}};
        const auto type_of = [](const std::filesystem::path& file) {
            const auto found = types.find(extension_of(file));
            return found != types.end() ? found->second : "application/octet-stream";
        };
        if (request.path == "/api/project") {
            return send_json(response, list_project(workspace_, request.get_param_value("known")));
        }
        if (request.path == "/api/sheet") {
            const auto sheet = workspace_.on_show().sheet(request.get_param_value("pixels"));
            return response.set_content(png_bytes(*sheet), "image/png");
        }
        if (request.path == "/api/world") {
            return send_text(response,
                             zip_world(workspace_, request.get_param_value("folder"),
                                       request.get_param_value("version")),
                             "application/zip");
        }
        if (request.path == "/api/file") {
            const std::filesystem::path file = workspace_.resolve(request.get_param_value("path"));
            const std::string content = FileSource().read(file);
            if (request.has_param("version") &&
                request.get_param_value("version") != Workspace::version_of(content)) {
                refuse_conflict(file);
            }
            const std::string_view type = type_of(file);
            response.set_header("ETag", Workspace::version_of(content));
            // Never serve a user's file as HTML or a script, which would run with this origin.
            return response.set_content(
                content, type.starts_with("image/") ? type.data() : "application/octet-stream");
        }
        const std::string name =
            request.path.starts_with(painter_folder)
                ? request.path.substr(1)
                : "apps/editor/web" + (request.path == "/" ? "/index.html" : request.path);
        const auto found = embedded_files().find(name);
        if (found == embedded_files().end()) {
            return send_error(response, 404, "bad-request", "there is no such page");
        }
        send_text(response, std::string(found->second), type_of(name));
    }

    void send(const Request& request, std::string body, Response& response) {
        std::unique_lock one_at_a_time(changing_, std::defer_lock);
        const bool is_reel = request.path == reel_route;
        if (request.method == "PUT" ||
            !(is_reel || may_run_alongside(json_routes().at(request.path)))) {
            one_at_a_time.lock();
        }
        if (request.method == "PUT") {
            workspace_.write(workspace_.resolve(request.get_param_value("path")), body,
                             request.get_header_value("If-Match"));
            return send_json(response, Value::Object{{"version", Workspace::version_of(body)}});
        }
        const Value document = parse_request(std::move(body));
        const std::filesystem::path name = "request";
        const Source source{&document, &name};
        Fields fields{Node(source)};
        if (is_reel) {
            return send_text(response, draw_reel(workspace_, fields), "application/octet-stream");
        }
        Value reply = json_routes().at(request.path)(workspace_, fields);
        sign_downloads(reply, token_);
        send_json(response, reply);
    }

    Workspace workspace_;
    ServerEvents events_;
    const std::string token_ = make_token();
    httplib::Server http_;
    std::string port_;
    std::mutex changing_;  ///< Held from checking a file's version until the file is replaced.
};

}  // namespace

void serve(const std::filesystem::path& folder, int port, ServerEvents events) {
    EditorServer(folder, std::move(events)).run(port);
}

}  // namespace tilereel::editor
