// The driver's end of the talk with the tool, which `functions/driver.rs` describes. It is compiled
// apart from the learner's code, after `plain.h`, so that their names never meet these headers.
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <exception>
#include <fcntl.h>
#include <math.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

// A pointer that a constructor forgets is then null, and not left over from another object.
void* operator new(std::size_t size) { return std::calloc(1, size + 1); }
void operator delete(void* memory) noexcept { std::free(memory); }

namespace raysteps_driver {
namespace {

// More than the longest request, and than the results of the most calls that one asks for.
const int most_arguments = 1 << 10, most_results = 1 << 16;
// A batch is cut short after this long, so that many slow calls are not taken for an endless one.
const std::clock_t longest_batch = CLOCKS_PER_SEC / 20;
const int longest_text = 200;
const double pixels_across = 240, degrees_a_radian = 57.29577951308232;

// The test's place, the calls that are wanted, and the arguments.
double request[most_arguments];
std::uint32_t request_size, taken;
// The calls that were made, and their results.
double reply[most_results];
std::uint32_t reply_size;
std::clock_t started;
// The real stdout. What the learner's code prints goes to a file, since it may be any bytes.
std::FILE* to_tool;
char* stack_top;

void send() {
    std::fputc(0xff, to_tool);
    std::fwrite(&reply_size, sizeof reply_size, 1, to_tool);
    std::fwrite(reply, sizeof *reply, reply_size, to_tool);
    std::fflush(to_tool);
}

void pass_on_what_was_printed() {
    unsigned char text[longest_text];
    long length = std::ftell(stdout);
    std::rewind(stdout);
    length = std::fread(text, 1, length < longest_text ? length : longest_text, stdout);
    std::rewind(stdout);
    // Three bytes are a pixel of a binary PPM.
    for (long at = 0; at < length; at++) {
        std::fprintf(to_tool, length == 3 ? "%d " : "%c", length == 3 || text[at] < 128 ? text[at] : '?');
    }
}

// Says whether it is the last request again.
bool receive() {
    double last[most_arguments];
    std::uint32_t last_size = request_size;
    std::memcpy(last, request, sizeof request);
    if (std::fread(&request_size, sizeof request_size, 1, stdin) != 1 ||
        std::fread(request, sizeof *request, request_size, stdin) != request_size) {
        std::_Exit(0);
    }
    taken = 2;
    reply[0] = 0;
    reply_size = 1;
    started = std::clock();
    last[1] = request[1];
    return last_size == request_size && std::memcmp(last, request, request_size * sizeof *request) == 0;
}

// `functions/crash.rs` knows these words.
void die(const char* cause, const char* detail = "") {
    std::fprintf(stderr, "\nraysteps_crash %s %s\n", cause, detail);
    std::fflush(stderr);
    std::_Exit(1);
}

void on_signal(int signal) {
    die(signal == SIGSEGV ? "pointer" : signal == SIGFPE ? "division" : signal == SIGABRT ? "abort" : "trap");
}

void catch_signals() {
    const int signals[] = {SIGSEGV, SIGFPE, SIGABRT, SIGILL};
    for (int signal : signals) std::signal(signal, on_signal);
#ifndef _WIN32
    std::signal(SIGTRAP, on_signal);
    // An overflow is a fault just below the stack, and can only be handled on another.
    static char spare[1 << 16];
    stack_t stack = {};
    stack.ss_sp = spare;
    stack.ss_size = sizeof spare;
    sigaltstack(&stack, nullptr);
    struct sigaction action = {};
    action.sa_flags = SA_ONSTACK | SA_SIGINFO;
    action.sa_sigaction = [](int, siginfo_t* fault, void*) {
        const std::uintptr_t deepest_stack = 1 << 30;
        die(std::uintptr_t(stack_top) - std::uintptr_t(fault->si_addr) < deepest_stack ? "overflow" : "pointer");
    };
    sigaction(SIGSEGV, &action, nullptr);
    sigaction(SIGBUS, &action, nullptr);
#endif
}

View completed(View view) {
    view.lens_radius = view.aperture / 2;
    view.lens_angle = 2 * atan(view.lens_radius / view.focus) * degrees_a_radian;
    view.width = pixels_across;
    view.height = round(pixels_across / view.aspect);
    return view;
}

}

const View view = completed(View{{0, 0, 0}, {0, 0, -1}, {0, 1, 0}, 90, 16.0 / 9, 0, 1, 0, 0, 0, 0});

void take(double& number) { number = request[taken++]; }
void take(int& count) { count = int(request[taken++]); }
void take(Triple& v) { take(v.x), take(v.y), take(v.z); }
void take(Line& line) { take(line.origin), take(line.direction); }
void take(Ball& b) { take(b.center), take(b.radius), take(b.color), take(b.fuzz), take(b.index); }

void take(Balls& balls) {
    take(balls.count);
    balls.each = new Ball[balls.count];
    for (int n = 0; n < balls.count; n++) take(balls.each[n]);
}

void take(View& v) {
    take(v.from), take(v.at), take(v.up), take(v.vfov), take(v.aspect), take(v.aperture), take(v.focus);
    v = completed(v);
}

void put(double number) { reply[reply_size++] = number; }
void put(Triple v) { put(v.x), put(v.y), put(v.z); }
void put(Line line) { put(line.origin), put(line.direction); }
void put(const char* text) { std::fputs(text, stdout); }

// A test goes on while the requests stay the same, so that its objects last.
bool is_wanted() {
    if (reply[0] > 0 && (reply[0] >= request[1] || std::clock() - started > longest_batch)) {
        pass_on_what_was_printed();
        send();
        if (!receive()) return false;
    }
    reply[0]++;
    return true;
}

int serve(const char* offered, void (*const tests[])()) {
    char top;
    stack_top = &top;
    catch_signals();
    std::setvbuf(stderr, nullptr, _IOFBF, BUFSIZ);  // A debug print is made at every call.
    std::fflush(stdout);
#ifdef _WIN32
    to_tool = _fdopen(_dup(_fileno(stdout)), "wb");
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(to_tool), _O_BINARY);
#else
    to_tool = fdopen(dup(fileno(stdout)), "wb");
#endif
    if (!std::freopen("raysteps_printed.txt", "w+b", stdout)) return 1;
    std::fprintf(to_tool, "\n%s", offered);
    send();
    receive();
    try {
        while (true) tests[int(request[0])]();
    } catch (const std::exception& exception) {
        die("exception", exception.what());
    }
    return 1;
}

}
