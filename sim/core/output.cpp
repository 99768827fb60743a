#include "core/output.h"

#include "core/error.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace loopsim {

namespace {

bool is_coloured_terminal(int descriptor) {
    const char* const no_color = std::getenv("NO_COLOR");
    return isatty(descriptor) == 1 && (no_color == nullptr || *no_color == '\0');
}

[[noreturn]] void cannot_write(std::string_view name, std::string_view why) {
    throw InputError(fmt::format("cannot write {}: {}", name, why));
}

/// Writes to an open descriptor, which stays open.
class StreamOutput : public Output {
public:
    StreamOutput(int descriptor, std::string name)
        : descriptor_(descriptor), name_(std::move(name)) {}

    void write(std::string_view bytes) final {
        if (buffer_.size() + bytes.size() < buffer_bytes) {
            buffer_ += bytes;
            return;
        }
        flush();
        if (bytes.size() < buffer_bytes / 2) {
            buffer_ = bytes;
        } else {
            write_through(bytes);
        }
    }

    void commit() override { flush(); }
    bool is_terminal() const final { return isatty(descriptor_) == 1; }
    bool is_coloured() const final { return is_coloured_terminal(descriptor_); }

protected:
    int descriptor() const { return descriptor_; }

    void check(bool succeeded) const {
        if (!succeeded) {
            cannot_write(name_, std::strerror(errno));
        }
    }

private:
    static constexpr std::size_t buffer_bytes = std::size_t{1} << 16U;

    void flush() {
        write_through(buffer_);
        buffer_.clear();
    }

    void write_through(std::string_view bytes) {
        while (!bytes.empty()) {
            const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
            check(written >= 0 || errno == EINTR);
            bytes.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
        }
    }

    int descriptor_;
    std::string name_;
    std::string buffer_;
};

int open_to_write(const std::filesystem::path& path, int flags) {
    return open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
}

/// Takes what `open` returned, and closes it in the end.
class FileOutput : public StreamOutput {
public:
    FileOutput(int opened, const std::string& name) : StreamOutput(opened, name) {
        check(opened >= 0);
    }
    FileOutput(const FileOutput&) = delete;
    FileOutput& operator=(const FileOutput&) = delete;
    ~FileOutput() override { close(descriptor()); }
};

/// Through which a file with no name can be given one.
constexpr const char* open_files = "/proc/self/fd";

/// A file that is to replace another.
struct Draft {
    int descriptor = -1;
    std::filesystem::path path;
    /// Whether it is at `path` yet.
    bool is_linked = false;
};

/// A draft with no name leaves nothing behind when a long run is interrupted, but not every file
/// system has such files. https://man7.org/linux/man-pages/man2/open.2.html, under O_TMPFILE
Draft open_draft(const std::filesystem::path& folder) {
    static std::atomic<unsigned> drafts = 0;
    Draft draft{.path = folder / fmt::format(".loopsim-{}-{}.tmp", getpid(), drafts++)};
    if (access(open_files, X_OK) == 0) {
        draft.descriptor = open_to_write(folder / ".", O_TMPFILE);
    }
    if (draft.descriptor < 0) {
        draft.descriptor = open_to_write(draft.path, O_CREAT | O_EXCL);
        draft.is_linked = true;
    }
    return draft;
}

/// Writes beside the target, then renames, so that no reader sees half a file.
class ReplacingOutput final : public FileOutput {
public:
    ReplacingOutput(std::string target, Draft draft, const std::string& name)
        : FileOutput(draft.descriptor, name), target_(std::move(target)), draft_(std::move(draft)) {
        if (struct stat old = {}; stat(target_.c_str(), &old) == 0) {
            fchmod(descriptor(), old.st_mode & 0777U);
        }
    }

    ~ReplacingOutput() override {
        if (draft_.is_linked && !is_committed_) {
            unlink(draft_.path.c_str());
        }
    }

    void commit() override {
        StreamOutput::commit();
        if (!draft_.is_linked) {
            const std::string file = fmt::format("{}/{}", open_files, descriptor());
            check(linkat(AT_FDCWD, file.c_str(), AT_FDCWD, draft_.path.c_str(),
                         AT_SYMLINK_FOLLOW) == 0);
            draft_.is_linked = true;
        }
        check(is_committed_ || std::rename(draft_.path.c_str(), target_.c_str()) == 0);
        is_committed_ = true;
    }

private:
    std::string target_;
    Draft draft_;
    bool is_committed_ = false;
};

} // namespace

std::unique_ptr<Output> open_output(const std::string& path) {
    if (path.empty() || path == "-") {
        return std::make_unique<StreamOutput>(STDOUT_FILENO, "standard output");
    }
    // Replacing /dev/stdout would lose what the file behind it holds already.
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
        if (is_same_file(path, fmt::format("{}/{}", open_files, descriptor))) {
            return std::make_unique<StreamOutput>(descriptor, path);
        }
    }
    // A device or a pipe cannot be replaced.
    if (struct stat old = {}; stat(path.c_str(), &old) == 0 && !S_ISREG(old.st_mode)) {
        return std::make_unique<FileOutput>(open_to_write(path, 0), path);
    }
    std::error_code error;
    const std::filesystem::path target = std::filesystem::weakly_canonical(path, error);
    if (error) {
        cannot_write(path, error.message());
    }
    return std::make_unique<ReplacingOutput>(target, open_draft(target.parent_path()), path);
}

void write_file(const std::string& path, std::string_view bytes) {
    std::error_code reported_on_opening;
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(),
                                        reported_on_opening);
    const std::unique_ptr<Output> output = open_output(path);
    output->write(bytes);
    output->commit();
}

bool is_same_file(const std::string& path, const std::string& other_path) {
    std::error_code either_is_missing;
    return std::filesystem::equivalent(path, other_path, either_is_missing);
}

bool standard_error_is_terminal() {
    return isatty(STDERR_FILENO) == 1;
}

bool standard_error_is_coloured() {
    return is_coloured_terminal(STDERR_FILENO);
}

} // namespace loopsim
