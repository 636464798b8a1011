//! The known mistakes in Chinese.

use crate::mistakes::Mistake;

pub fn mistake(mistake: Mistake) -> [&'static str; 3] {
    match mistake {
        Mistake::SumNotDivided => [
            "画面亮得过头，甚至一片白。",
            "采样加起来之后，没有除以采样数。",
            "在伽马校正之前除以采样数：`sum / samples`。",
        ],
        Mistake::OneSampleTooMany => [
            "整张图都稍微偏亮。",
            "循环的次数比除数多了一次，比如加了 101 次却除以 100。",
            "循环要在到达 `samples` 之前结束：Rust 里用 `..` 而不是 `..=`，C++ 里用 `<` 而不是 `<=`。",
        ],
        Mistake::WrongScale => [
            "整张图连同天空都偏暗或偏亮。",
            "每个颜色都大约是正确值的 {0} 倍。",
            "只除一次，除以实际的采样数；最大值是 255 时，再乘以 256。",
        ],
        Mistake::GammaTwice => {
            ["画面发白，像褪了色。", "开了两次平方。", "只在写出像素的地方开一次。"]
        }
        Mistake::GammaInverted => [
            "画面很暗，天空是深蓝色。",
            "颜色取的是伽马次方，而不是 1/伽马 次方。",
            "伽马 2 是 `sqrt(c)`，不是 `c * c`。",
        ],
        Mistake::OddGamma => [
            "白色是对的，其余的颜色都偏淡或偏暗。",
            "颜色取了 1/{0} 次方，没有哪种显示器需要这个值。",
            "伽马 2 就是 `sqrt(c)`，只做一次。",
        ],
        Mistake::GammaOnEachSample => [
            "天空是对的，阴影和粗糙的表面却太暗。",
            "对每个采样开了平方，而不是对它们的平均值。",
            "先求平均，再对结果开平方。",
        ],
        Mistake::ChannelWithoutGamma => [
            "整张图偏色，越暗的地方越明显。",
            "有一个通道没有像另外两个那样开平方。",
            "三个通道都要开平方，之后再转成整数。",
        ],
        Mistake::ChannelsSwapped => [
            "天空是橙色、绿色或紫色的。",
            "红、绿、蓝的输出顺序不对，或者天空颜色里有两个数写反了。",
            "紧接着文件头的三个数，按红、绿、蓝的顺序输出。天空顶部的颜色是 (0.5, 0.7, 1)。",
        ],
        Mistake::ChannelRepeated => [
            "画面偏色，或者没有颜色。",
            "某个通道的位置上写成了另一个通道。",
            "在输出代码和向量的运算符里，找找有没有复制之后忘了改的 `x` 或 `r`。",
        ],
        Mistake::SkyNotNormalised => [
            "天空是一条条水平的色带，顶部太蓝或太淡。",
            "混合时用的方向长度不是 1：要么没有归一化，要么 `unit_vector` 写错了。",
            "请用 `unit_vector(direction).y`。",
        ],
        Mistake::SkyLengthSquared => {
            ["天空越靠角落越淡。", "方向除以了长度的平方，而不是长度。", "`length` 需要开平方。"]
        }
        Mistake::SkyWrongAxis => [
            "天空的颜色左右渐变，或者一圈一圈地变。",
            "混合时用了方向的 x 或 z，而不是 y。",
            "请用 y：数组从 0 开始时下标是 1，从 1 开始时是 2。",
        ],
        Mistake::SkyTIsY => [
            "地平线处的天空是白色的。",
            "混合系数直接用了 y，而它的范围是 -1 到 1。",
            "把它映射到 0..1：`t = 0.5 * (y + 1.0)`。",
        ],
        Mistake::SkyBrackets => [
            "天空到处都太蓝。",
            "混合系数在地平线处是 1，本应是 0.5。",
            "注意 `t = 0.5 * (y + 1.0)` 里的括号。",
        ],
        Mistake::SkyColorsSwapped => [
            "天空的顶部最淡。",
            "混合时把白色和蓝色写反了。",
            "应该写成 `(1.0 - t) * white + t * blue`。",
        ],
        Mistake::ViewportTruncated => [
            "球被横向拉宽了。",
            "视口的宽度被截成了整数，整数除法就会这样。",
            "先把 `width` 和 `height` 转成浮点数再相除，结果也要保持为浮点数。",
        ],
        Mistake::AspectMismatch => [
            "球不圆。",
            "视口和图片的宽高比不同，物体的高成了宽的 {0} 倍。",
            "用其中一个算出另一个，全程用浮点数：`viewport_width = viewport_height * width / height`。",
        ],
        Mistake::OffCenter => [
            "场景偏向一边，而且在那一边被拉长了。",
            "视口偏离了中心：横向偏了宽度的 {0} 倍，纵向偏了高度的 {1} 倍。",
            "视口的左下角是 `origin - horizontal / 2.0 - vertical / 2.0`，再往前一个焦距。",
        ],
        Mistake::ViewportHalved => [
            "只看得到视野左下角的四分之一，除非你是特意这样裁剪的。",
            "视口的两条边只有左下角位置所对应长度的一半；如果 `/` 改掉了被除的向量，就会这样。也可能是 `u` 和 `v` 只取到了一半。",
            "让 `/` 返回新的向量，`horizontal` 和 `vertical` 保持不变，`u` 和 `v` 要从 0 取到 1。",
        ],
        Mistake::UpsideDown => [
            "画面上下颠倒。",
            "各行是从下往上写的，而图片文件从最上面一行开始。",
            "把行倒着循环，从 `height - 1` 数到 0，或者把视口的竖边反过来。",
        ],
        Mistake::Mirrored => [
            "左右颠倒了。",
            "相机的水平轴指向了左边，或者左右两边的物体互换了位置；如果是有意换的，那就没问题。",
            "x 向右增大。在可移动的相机里，这个方向是 `cross(up, w)`，顺序不能反。",
        ],
        Mistake::AngleNotHalved => [
            "所有东西都只有应有大小的一半左右。",
            "算视口时用了整个角的正切，或者视场角本身就是原书的两倍。",
            "先看看传进去的角度。如果和原书一样，请写成 `tan(theta / 2.0)`。",
        ],
        Mistake::DegreesAsRadians => [
            "视野比给定的角度宽得多。",
            "视场角没有换成弧度就传给了 `tan`。",
            "先转换：`vfov * pi / 180.0`。",
        ],
        Mistake::BasisNotUnit => [
            "视野太窄，或者被横向拉长了。",
            "相机的 `u` 或 `w` 长度不是 1。视场角偏小时，看起来也可能是这样。",
            "应该写成 `w = unit_vector(from - at)` 和 `u = unit_vector(cross(up, w))`。",
        ],
        Mistake::CameraSkewed => [
            "场景是歪的，球被斜着拉长了。",
            "相机的 `u`、`v` 和视线没有两两垂直，`cross` 写错时就会这样。",
            "请逐项核对 `(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)`。",
        ],
        Mistake::EyeAtOrigin => [
            "相机移动之后，仍然从 (0, 0, 0) 看，或者看错了方向，常常只看得到天空。",
            "光线的起点、视口的左下角或光线的方向里，漏掉了 `lookfrom`。",
            "把它存为 `origin`，加到左下角上，再用 `ray(origin, point - origin)`。",
        ],
        Mistake::ViewportNotAtFocus => [
            "加上镜头之后，视野变得宽了很多或窄了很多。",
            "视口的大小和距离，只有一个乘上了对焦距离。",
            "`horizontal`、`vertical` 和左下角里的 `w` 都要乘上它。",
        ],
        Mistake::LensTooWide => [
            "模糊的程度是应有的两倍。",
            "镜头的半径没有除以 2，或者光圈（或角度）本身就是原书的两倍。",
            "先看看传进去的数。如果和原书一样，请用 `aperture / 2.0` 或 `tan(angle / 2.0)`。",
        ],
        Mistake::LensQuarter => [
            "模糊很弱，而且失焦的东西都偏向一边。",
            "镜头上的点在每个轴上都取自 0..1，只用到了镜头的四分之一。",
            "在 `random_in_unit_disk` 里，x 和 y 都要从 -1..1 中取。",
        ],
        Mistake::LensAxes => [
            "模糊不均匀，或者某个方向上特别强。",
            "镜头上的点没有沿相机的 `u` 和 `v` 来量。常见的原因是画面坐标也叫这两个名字，把它们遮住了。",
            "写成 `u * point.x + v * point.y`，画面坐标改叫 `s` 和 `t`。",
        ],
        Mistake::GroundOverhead => {
            ["天空没有颠倒，地面却挂在上面。", "地面的球心少了负号。", "把它放在 (0, -100.5, -1)。"]
        }
        Mistake::NearestHitLost => [
            "地面挡住了本该在它前面的球。",
            "列表返回的是第一个或最后一个交点，而不是最近的。",
            "遍历每个物体，并把目前最近的 t 作为下一个的 `t_max`。",
        ],
        Mistake::TMaxTooSmall => [
            "地面在很近的地方就到头了。",
            "t 超过 {0} 的交点都被丢掉了。",
            "`t_max` 的初值请用无穷大。",
        ],
        Mistake::RadiusNotSquared => [
            "小球太大；如果有地面，地面又太小。",
            "二次方程里该用半径的平方，却用了半径，除非你选的半径就是 0.71。",
            "应该写成 `c = oc.length_squared() - radius * radius`。",
        ],
        Mistake::FarRootMissing => [
            "光线进入玻璃时偏折了，出来时却没有，所以玻璃里多半是天空。",
            "从球内出发的光线永远打不中这个球：较远的根没有试、写成了和较近的一样，或者公式不对。",
            "如果 `(-half_b - root) / a` 不在范围内，再试 `(-half_b + root) / a`。",
        ],
        Mistake::FarRootNotStored => [
            "玻璃是黑色的，或者接近黑色。",
            "判断用的是较远的根，写进命中记录的却是较近的。",
            "留下通过判断的那个根，`t` 和交点都用它来算。",
        ],
        Mistake::FrontFaceNotStored => [
            "玻璃有一圈发暗或像镜子的环，或者光线进出时偏折的方式相同。",
            "玻璃在每个交点得到的 `front_face` 都一样。要么它没有写进记录，要么玻璃又用已经翻转过的法线重新判断了一次。",
            "要存进记录本身，而不是局部变量或副本；玻璃直接读记录里的值。",
        ],
        Mistake::NormalNotTurned => [
            "玻璃是黑色的；如果较远的根也没试，它就像一面镜子。",
            "光线从里面打中表面时，法线仍然朝外。",
            "让法线迎着光线：`front_face` 为真时取 `outward`，否则取 `-outward`。",
        ],
        Mistake::RootBrackets => [
            "画面中间是对的，越往边上，颜色一圈一圈地越不对。",
            "只有平方根除以了 a，所以交点不在表面上。",
            "注意 `(-half_b - root) / a` 里的括号。",
        ],
        Mistake::PositiveRandomVector => [
            "阴影落在左边，好像有一盏灯。",
            "随机向量的分量取自 0..1，所以每次反弹都偏向 +x、+y 和 +z。",
            "每个分量都要从 -1..1 中取：`2.0 * random - 1.0`。",
        ],
        Mistake::NegativeRandomVector => [
            "阴影落在右边，好像有一盏灯。",
            "随机向量的分量取自 -1..0。",
            "每个分量都要从 -1..1 中取：`min + (max - min) * random`。",
        ],
        Mistake::NoRejection => [
            "明暗有一点不对，而且顺着坐标轴呈现出规律。",
            "随机点取自整个立方体，球外的点没有被丢掉。",
            "不断重取，直到 `point.length_squared() < 1.0`。",
        ],
        Mistake::RejectionInverted => [
            "球暗得不均匀，阴影很淡。",
            "取舍的条件写反了，留下的只有立方体的角落。",
            "在 `point.length_squared() < 1.0` 时才返回这个点。",
        ],
        Mistake::DividedByLengthSquared => [
            "表面太暗，阴影很淡。",
            "随机点除以了长度的平方，结果太长，有些反弹钻进了表面。",
            "应该除以 `sqrt(length_squared)`。",
        ],
        Mistake::ExtraNormal => [
            "球底下的阴影几乎全黑。",
            "半球向量上多加了法线，每次反弹都被限制在法线周围 45 度以内。",
            "把目标点里的 `+ normal` 去掉：`target = hit.point + random_in_hemisphere(hit.normal)`",
        ],
        Mistake::MissingNormal => [
            "表面很暗，噪点很多。",
            "反弹方向只有随机向量，所以一半的光线钻进了表面。",
            "加上法线：`hit.normal + random_unit_vector()`，或者把向量翻到法线所在的半球。",
        ],
        Mistake::NormalNotUnit => [
            "法线的颜色发灰或过艳；漫反射表面的明暗很奇怪。",
            "法线的长度不是 1。",
            "除以半径，只除一次：`(point - center) / radius`。",
        ],
        Mistake::NormalBrackets => [
            "球上的颜色发灰或整体偏移。",
            "先缩放了交点才减去球心，顺序反了。",
            "注意 `unit_vector(point - center)` 或 `(point - center) / radius` 里的括号。",
        ],
        Mistake::NormalPointsInward => [
            "球的中间发黄，地面是紫色的。",
            "法线指向了球的内部。",
            "请用 `point - center`，只在 `dot(direction, outward_normal) > 0.0` 时才把它反过来。",
        ],
        Mistake::NormalNotShifted => [
            "球很暗，或者分成了颜色不同的四块。",
            "法线没有加 1 就当成了颜色，一半的值是负数。",
            "应该写成 `0.5 * (normal + white)`。",
        ],
        Mistake::NormalNeverSet => [
            "打中的地方全是同一种灰色。",
            "用到法线时它还是零：命中记录没有传回调用方。也可能是 `ray_color` 只返回了系数 0.5，忘了乘上颜色。",
            "把记录返回，或者传引用进去，再逐个字段赋值。再看看打中物体时 `ray_color` 返回的是什么。",
        ],
        Mistake::TargetAsDirection => [
            "地面越远越暗，阴影的位置也不对。",
            "目标是一个点，却被当成了反弹的方向。",
            "要减去起点：`ray(hit.point, target - hit.point)`。",
        ],
        Mistake::TargetAsColor => [
            "表面呈鲜艳的绿、红、蓝色。",
            "反弹的目标点被当成颜色返回了。",
            "继续追踪反弹的光线，返回它看到的颜色：`0.5 * ray_color(bounce, ...)`。",
        ],
        Mistake::SurfacesBlack => [
            "每个表面都是黑的。",
            "没有一次反弹能到达天空。可能是递归时又传入了原来的光线、衰减为 0，或者交点、法线、方向有错，让反弹钻进了表面。",
            "检查 `ray_color` 递归时传的是不是散射后的光线，以及它是不是朝着离开表面的方向。",
        ],
        Mistake::NoAbsorption => [
            "球几乎融进了天空。",
            "反弹时光一点也没有损失。",
            "要乘上反照率：`0.5 * ray_color(...)`，从第 10 章起是 `attenuation * ray_color(...)`。",
        ],
        Mistake::ColorProduct => [
            "天空是对的，有颜色的表面却都偏了色。",
            "两个颜色相乘时，有一个通道拿错了。",
            "同名的分量相乘：`(a.x * b.x, a.y * b.y, a.z * b.z)`。",
        ],
        Mistake::LightAtDepthLimit => {
            ["阴影不见了，或者在发光。", "深度耗尽的路径返回了光。", "`depth == 0` 时请返回黑色。"]
        }
        Mistake::TMinTooLarge => [
            "表面相接的地方漏光。",
            "0.1 甚至更远距离以内的交点都被忽略了，反弹会穿过附近的表面。",
            "`t_min` 请用 0.001。",
        ],
        Mistake::RootTimesA => [
            "轮廓是对的，明暗却是一圈圈或一条条的，或者全黑。",
            "求根时写成了 `/ 2 * a`，这其实是乘以 a，所以交点不在表面上。",
            "要带括号除以 `(2.0 * a)`；用 half_b 的写法时，只除以 `a`。",
        ],
        Mistake::ZeroDirection => [
            "表面大体正确，上面却散布着单个的黑色或无效像素。",
            "偶尔有一个采样是 NaN，整个像素就毁了。常见的来源是反弹方向为零，以及玻璃里对负数开平方。",
            "方向 `near_zero()` 时改用法线；丢掉短得没法归一化的随机点；`refract` 里开平方之前先取绝对值。",
        ],
        Mistake::RepeatingRandomNumbers => [
            "没有噪点，阴影的边缘很硬。",
            "每次反弹用的都是同一个随机向量；每次调用都重新播种或复制生成器，就会这样。",
            "只建一个生成器，只播种一次，用可变引用传下去。",
        ],
        Mistake::AcneWithMaterials => [
            "每个表面都很暗，噪点很多。",
            "反弹打中了自己出发的表面：漏掉了第 09 章对自相交的修正。",
            "从 0.001 开始找交点：`world.hit(ray, 0.001, infinity)`。",
        ],
        Mistake::ReflectFormula => [
            "金属上没有清晰的倒影，或者倒影的位置不对。",
            "`reflect` 里少了系数 2，或者少了点积。",
            "应该写成 `v - 2.0 * dot(v, n) * n`。",
        ],
        Mistake::FuzzNotAbsorbed => [
            "粗糙的金属太亮，边缘尤其明显。",
            "因模糊度而偏到表面下的光线没有丢掉，而是穿过球跑了出去。",
            "除非 `dot(scattered, normal) > 0.0`，否则就把它吸收掉；再检查较远的根有没有试。",
        ],
        Mistake::MetalBlack => [
            "金属是黑色的。",
            "反射的光线全被吸收了：`reflect` 的符号不对、后面的判断写反了，或者没有设置衰减。",
            "用 `v - 2.0 * dot(v, n) * n` 反射，并在 `dot(direction, normal) > 0.0` 时保留光线。",
        ],
        Mistake::RefractsRawDirection => [
            "不在画面中间的玻璃上有圆环和褶皱。",
            "传给 `refract` 的是光线原本的方向，而公式要求长度为 1。",
            "请传 `unit_vector(direction)`。",
        ],
        Mistake::RefractFormula => [
            "玻璃里的景象是扭曲的，或者像镜子。",
            "`refract` 的两个分量里，有一个的符号、括号或长度不对。",
            "两个分量是 `along = ratio * (v + cos * n)`（其中 `cos = dot(-v, n)`）和 `-sqrt(fabs(1.0 - along.length_squared())) * n`。",
        ],
        Mistake::IndexRatioInverted => [
            "玻璃看起来像水里的气泡，里面的景象是正立的。",
            "折射率之比取反了。",
            "进入时（`front_face` 为真）是 `1.0 / index`，离开时是 `index`。",
        ],
        Mistake::GlassNeverScatters => [
            "玻璃是黑色的。",
            "玻璃没有返回散射的光线、衰减为零，或者 `refract` 对负数开了平方。",
            "返回从交点出发、沿折射方向的光线，衰减为 (1, 1, 1)。开平方的对象是 `1.0 - along.length_squared()`。",
        ],
        Mistake::GlassAlwaysReflects => [
            "玻璃看起来像一面镜子。",
            "每条光线都被反射了。可能是反射率没有和随机数比较、余弦少了负号，或者两个分支返回的都是反射光线。",
            "写成 `cos = dot(-direction, normal)`，在 `reflectance(cos, ratio) > random` 时反射，否则折射。",
        ],
        Mistake::SchlickInverted => [
            "玻璃像一面镜子，只有边缘略微透明。",
            "和随机数的比较写反了。",
            "应该在 `reflectance(cos, ratio) > random` 时反射。",
        ],
        Mistake::SchlickMissing => [
            "玻璃上没有淡淡的倒影。",
            "Schlick 近似没有起作用：没有调用、结果被覆盖了，或者把加法写成了乘法。",
            "应该在 `r0 + (1.0 - r0) * pow(1.0 - cos, 5) > random` 时反射。",
        ],
        Mistake::SchlickFormula => [
            "玻璃反射得太多。",
            "Schlick 近似里的 `r0` 或指数不对。",
            "先算 `r0 = pow((1.0 - ratio) / (1.0 + ratio), 2)`，再算 `r0 + (1.0 - r0) * pow(1.0 - cos, 5)`。",
        ],
        Mistake::NegativeRadiusLost => [
            "空心球像实心球一样，把景象倒了过来。",
            "法线用的是 `unit(point - center)`，负半径的符号就丢了。",
            "请改成除以半径：`(point - center) / radius`。",
        ],
        Mistake::RayStartsAtLensCenter => [
            "到处都是模糊的，没有一处清晰。",
            "镜头上的偏移只用在了光线的起点或方向上，两者缺了一个。",
            "两处都要有：`ray(origin + offset, target - origin - offset)`。",
        ],
        Mistake::BubbleRadiusPositive => [
            "空心球像实心球一样，把景物倒了过来。",
            "里面那个球成了玻璃，而不是空气：它的半径少了负号。",
            "把半径写成 -0.4，或者把折射率写成 `1.0 / 1.5`。",
        ],
        Mistake::DepthTooSmall => [
            "本该被照亮的表面全部或部分是黑的。深度为 1 时，所有表面都是黑的。",
            "深度太小：路径还没到达天空，光线就用完了。",
            "把深度设为 50。光线到达表面要用掉一层深度，之后每反弹一次还要再用一层。",
        ],
        Mistake::DividedByOtherSide => [
            "场景朝一个方向变了形，而且偏离了中心。",
            "行号除以了图片的宽，或者列号除以了高。",
            "`u` 是列号除以宽，`v` 是行号除以高。",
        ],
        Mistake::PixelNotDivided => [
            "画面里只有天空，从左下角呈扇形散开。",
            "`u` 和 `v` 不是到 1 为止，而是到了几百：列号和行号没有除以图片的尺寸。",
            "注意 `(column + random) / (width - 1.0)` 里的括号。",
        ],
        Mistake::MaterialShared => [
            "所有东西都是同一种材质。",
            "不管打中的是哪个物体，交点得到的都是同一个物体的材质。",
            "通过求交之后再设置记录里的材质，用的要是被打中的那个物体的材质。",
        ],
    }
}
