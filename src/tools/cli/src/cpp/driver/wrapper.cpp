// The wrapper in C++. `rust/wrapper.txt` does the same in Rust, and has the comments.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace raysteps_driver {
namespace {

typedef unsigned long long u64;

double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

struct Orders {
    u64 most_calls, thinning, probing;
    std::vector<double> chart;
    std::FILE* log;
    double started;

    Orders() : log(std::fopen(std::getenv("RAYSTEPS_LOG"), "ab")), started(seconds_now()) {
        std::FILE* file = std::fopen(std::getenv("RAYSTEPS_ORDERS"), "rb");
        double number, start[3];
        if (!file || !log || std::fread(start, sizeof start, 1, file) != 1) std::abort();
        most_calls = u64(start[0]), thinning = u64(start[1]), probing = u64(start[2]);
        while (std::fread(&number, sizeof number, 1, file) == 1) chart.push_back(number);
        std::fclose(file);
    }
};

const Orders& orders() {
    // It is never freed, since other threads may still be drawing as the program ends.
    static const Orders* only = new Orders();
    return *only;
}

std::atomic<u64> calls(0), logged(0), microseconds_probing(0), worlds_asked_in_all(0);

double dot(Triple a, Triple b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

Triple plus(Triple a, double factor, Triple b) {
    return triple(a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z);
}

Triple cross(Triple a, Triple b) {
    return triple(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

void append(std::vector<double>& numbers, std::initializer_list<Triple> triples) {
    for (Triple each : triples) numbers.insert(numbers.end(), {each.x, each.y, each.z});
}

u64 cell_at(double place, u64 cells) { return place > 0 ? u64(std::min(place, double(cells - 1))) : 0; }

Triple color_on_chart(const std::vector<double>& chart, Line line, u64 count) {
    auto at = [&](u64 index) { return triple(chart[index], chart[index + 1], chart[index + 2]); };
    u64 columns = u64(chart[12]), rows = u64(chart[13]), cell = 0;
    if (columns * rows > 1) {
        Triple start = plus(line.origin, -1, at(0)), normal = at(9);
        Triple point = plus(start, -dot(start, normal) / dot(line.direction, normal), line.direction);
        cell = cell_at(dot(point, at(6)), rows) * columns + cell_at(dot(point, at(3)), columns);
    }
    u64 mixed = count * MIXER;
    return at(14 + 6 * cell + 3 * ((mixed ^ (mixed >> 32)) * MIXER >> 63));
}

struct Last { u64 calls; Line line; Triple color; };
thread_local Last last;

struct Examination {
    std::vector<double> log;
    u64 worlds_asked = 0, query = 0;
    int nesting = 0;
    bool is_in_hierarchy = false, is_repeating = false;
    std::vector<const void*> objects_hit;
    Found answers[QUERIES];
};

Examination& examination() {
    // MinGW cannot be trusted to destroy a thread's own objects, so each thread leaks one.
    static thread_local Examination* own = nullptr;
    return *(own ? own : own = new Examination());
}

bool have_one_t(Found a, Found b) { return a.is_hit == b.is_hit && a.t == b.t; }

}

Call::Call(Line line, double time, double depth)
    : line(line), time(time), depth(depth), started(0), count(calls++), probing(0) {
    is_logged = count < FIRST_CALLS ? count % FIRST_STRIDE == 0
              : count < EARLY_CALLS ? count % EARLY_STRIDE == 0
                                    : count % STRIDE == 0;
}

bool Call::traces() {
    const Orders& given = orders();
    if (is_logged && given.probing > 0) {
        started = seconds_now();
        if (microseconds_probing < FREE_MICROSECONDS + u64((started - given.started) * 1e6) / 2)
            probing = logged++ % EXAMINE_EVERY == 0 ? given.probing : TRACE;
        if (probing == EXAMINE) hit_state() = waiting;
    }
    return is_tracing() = probing > 0 || (given.thinning > 0 && last.calls % given.thinning == 0);
}

void Call::traced(Triple color) {
    is_tracing() = false;
    hit_state() = off;
    last.color = color;
}

Triple Call::color() {
    if (is_logged) log();
    last.calls++;
    last.line = line;
    return orders().thinning > 0 ? last.color : color_on_chart(orders().chart, line, count);
}

void Call::log() {
    double seconds = probing > 0 ? seconds_now() - started : 0;
    microseconds_probing += u64(seconds * 1e6);
    std::vector<double> entry{0, double(count), time, depth, double(probing), seconds};
    append(entry, {line.origin, line.direction, last.line.origin, last.line.direction, last.color});
    entry.insert(entry.end(), examination().log.begin(), examination().log.end());
    examination() = Examination();
    entry[0] = double(entry.size());
    // One call of `fwrite` is never mixed with another thread's.
    std::fwrite(entry.data(), sizeof(double), entry.size(), orders().log);
    std::fflush(orders().log);
    if (count >= orders().most_calls) {
        std::fflush(nullptr);
        std::_Exit(0);
    }
}

bool is_in_forced_hierarchy() {
    const Examination& it = examination();
    return it.is_in_hierarchy && (it.query == BOXES_OPEN || it.query == BOXES_SHUT);
}

bool forced_box_test() { return examination().query == BOXES_OPEN; }

Visit::Visit(int function, bool is_hierarchy, const void* address, Line line, double time, double t_min, double t_max)
    : function(function), address(address), given{line, time, t_min, t_max}, asked(given),
      is_world(hit_state() == waiting), is_steady(true), done(0) {
    Examination& it = examination();
    if (is_world) {
        it.worlds_asked++;
        it.objects_hit.clear();
        std::fill(it.answers, it.answers + QUERIES, Found());
    }
    it.nesting = is_world ? 0 : it.nesting + 1;
    was_in_hierarchy = it.is_in_hierarchy;
    it.is_in_hierarchy = is_hierarchy;
    log_start = it.log.size();
}

bool Visit::next_query(Query& next) {
    hit_state() = passing;
    if (!is_world) return false;
    Examination& it = examination();
    for (; done < 2 * QUERIES && (done != QUERIES || is_worth_repeating()); done++) {
        if (!make_query(done % QUERIES, next)) continue;
        it.query = done % QUERIES;
        it.is_repeating = done >= QUERIES;
        asked = next;
        return true;
    }
    if (!is_steady) it.log.resize(log_start);
    it.query = REAL;
    asked = given;
    hit_state() = off;
    return false;
}

bool Visit::make_query(unsigned number, Query& query) const {
    query = given;
    if (number == LATER) query.time += LATER_BY;
    if (number == SAME || number == BOXES_OPEN || number == BOXES_SHUT || number == LATER) return true;
    Found same = examination().answers[SAME];
    if (number == SHORTER || number == LONGER) {
        query.t_max = same.t * (number == SHORTER ? 1 - GAP : 1 + GAP);
    } else {
        u64 side = number - FIRST_SHIFTED;
        Triple direction = given.line.direction, first = cross(direction, triple(0.6, 0.48, 0.64));
        Triple across = side < 2 ? first : cross(direction, first);
        double length = SHIFT * same.t * std::sqrt(dot(direction, direction) / dot(across, across));
        query.line.origin = plus(given.line.origin, side % 2 == 0 ? length : -length, across);
    }
    return same.is_hit;
}

bool Visit::is_worth_repeating() const {
    const Found *answers = examination().answers, &same = answers[SAME];
    auto is_slanted = [&](u64 side) {
        Triple chord = plus(answers[side].point, -1, answers[side + 1].point);
        return answers[side].is_hit && answers[side + 1].is_hit
            && std::fabs(dot(chord, same.normal)) > ODD * std::sqrt(dot(chord, chord));
    };
    Triple direction = given.line.direction, off = plus(plus(given.line.origin, same.t, direction), -1, same.point);
    bool is_odd = answers[SHORTER].is_hit || !have_one_t(answers[LONGER], same)
        || !(std::fabs(dot(same.normal, same.normal) - 1) < ODD)
        || dot(off, off) > GAP * same.t * GAP * same.t * dot(direction, direction)
        || is_slanted(FIRST_SHIFTED) || is_slanted(FIRST_SHIFTED + 2);
    return worlds_asked_in_all++ % REPEAT_EVERY == 0 || !have_one_t(answers[BOXES_OPEN], same)
        || !have_one_t(answers[LATER], same)
        || (answers[BOXES_SHUT].is_hit && !have_one_t(answers[BOXES_SHUT], same)) || (same.is_hit && is_odd);
}

void Visit::answer(Found found) {
    Examination& it = examination();
    bool is_known = std::find(it.objects_hit.begin(), it.objects_hit.end(), address) != it.objects_hit.end();
    if (found.is_hit && !is_known) it.objects_hit.push_back(address);
    if (it.query == REAL || (it.is_repeating && (found.is_hit || is_known || is_world))) {
        double object = double(reinterpret_cast<std::uintptr_t>(address));
        it.log.insert(it.log.end(), {double(it.query), double(it.nesting), double(function), object});
        it.log.insert(it.log.end(), {asked.time, asked.t_min, asked.t_max, double(found.is_hit), found.t});
        append(it.log, {asked.line.origin, asked.line.direction, found.point, found.normal});
    }
    if (!is_world) {
        it.nesting--;
        it.is_in_hierarchy = was_in_hierarchy;
    } else if (it.query == REAL) {
        hit_state() = it.worlds_asked < MOST_WORLDS_ASKED ? waiting : off;
    } else {
        is_steady = is_steady && (!it.is_repeating || have_one_t(it.answers[it.query], found));
        it.answers[it.query] = found;
        done++;
    }
}

}
