// The plain numbers that pass between the tests and a learner's code, as in `probe/plain.rs`.
// It comes before their code and includes nothing, since a header of ours could hide a slip of
// theirs: after <math.h>, `abs` takes fractions. It must be valid C++11.
namespace raysteps_driver {

typedef double f64;
typedef int u32;
struct Triple { double x, y, z; };
struct Line { Triple origin, direction; };
struct Ball { Triple center; double radius; Triple color; double fuzz, index; };
struct Balls { int count; Ball* each; };
struct View {
    Triple from, at, up;
    double vfov, aspect, aperture, focus;
    // The lens and the shape again, for cameras that take them in these forms.
    double lens_radius, lens_angle, width, height;
};

// For tests that have no parameter of these names.
extern const View view;
const int depth = 10;
// Stands for a number that a hit record does not hold.
const double absent = -1.7976931348623157e308;

// Each reads the test's next argument.
void take(double&), take(int&), take(Triple&), take(Line&), take(Ball&), take(Balls&), take(View&);
// Each adds to the call's result.
void put(double), put(Triple), put(Line), put(const char*);
// Whether to make the call once more.
bool is_wanted();
// Names the tests to the tool, and runs each that it asks for.
int serve(const char* offered, void (*const tests[])());

inline Triple triple(double x, double y, double z) { return Triple{x, y, z}; }

// Lets any type be written before the arguments of its constructor.
template <class T> using same = T;

template <class T> T& lasting() {
    static T only;
    return only;
}

// A stream of this type, such as a file's, that writes where `to` does.
template <class Stream, class To> Stream& printing(To& to) {
    static_cast<To&>(lasting<Stream>()).rdbuf(to.rdbuf());
    return lasting<Stream>();
}

}
