// What the preludes call; see `rust/wrapper.txt`, which does the same in Rust. Like `plain.h`, it
// comes before the learner's code, includes nothing, and must be valid C++11.
namespace raysteps_driver {

enum HitState { off, waiting, passing, inside };

inline bool& is_tracing() {
    static thread_local bool only = false;
    return only;
}

inline HitState& hit_state() {
    static thread_local HitState only = off;
    return only;
}

inline bool is_outermost() { return !is_tracing(); }

inline bool wants_hit() {
    HitState state = hit_state();
    if (state == passing) hit_state() = inside;
    return state == waiting || state == inside;
}

bool is_in_forced_hierarchy();
inline bool is_box_test_forced() { return hit_state() == inside && is_in_forced_hierarchy(); }
bool forced_box_test();

// One outermost call of `ray_color`.
struct Call {
    Call(Line line, double time, double depth);
    bool traces();
    void traced(Triple color);
    Triple color();
    void log();

    Line line;
    double time, depth, started;
    unsigned long long count, probing;
    bool is_logged;
};

struct Query { Line line; double time, t_min, t_max; };
struct Found { bool is_hit; double t; Triple point, normal; };

// One call of a `hit` on a path that is being examined.
struct Visit {
    Visit(int function, bool is_hierarchy, const void* address, Line, double time, double t_min, double t_max);
    bool next_query(Query& next);
    void hit(double t, Triple point, Triple normal) { answer(Found{true, t, point, normal}); }
    void miss() { answer(Found()); }
    bool make_query(unsigned number, Query& query) const;
    bool is_worth_repeating() const;
    void answer(Found found);

    int function;
    const void* address;
    Query given, asked;
    bool is_world, was_in_hierarchy, is_steady;
    unsigned long long done, log_start;
};

}
