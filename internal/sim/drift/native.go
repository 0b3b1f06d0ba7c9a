package drift

// This file has the ops in f32 and f64, which need no rounding but the processor's own. Each is small enough to be
// inlined, and takes separate numbers because Go keeps no array in registers.
// Converting a product stops it from fusing. Converting a result makes Go compute it at once, which frees registers.

func (o *constants[T]) shifted(x, y, z T) (T, T, T) {
	return T(x + o.shift[0]), T(y + o.shift[1]), T(z + o.shift[2])
}

func (o *constants[T]) scaled(x, y, z T) (T, T, T) {
	return T(x * o.factor), T(y * o.factor), T(z * o.factor)
}

func (o *constants[T]) scaledAboutPivot(x, y, z T) (T, T, T) {
	c, s := &o.pivot, o.factor
	return T(T((x-c[0])*s) + c[0]), T(T((y-c[1])*s) + c[1]), T(T((z-c[2])*s) + c[2])
}

func (o *constants[T]) turned(u, v T) (T, T) {
	return T(T(o.cos*u) - T(o.sin*v)), T(T(o.sin*u) + T(o.cos*v))
}

// turnedAboutPivot takes the coordinates along axes i and j.
func (o *constants[T]) turnedAboutPivot(u, v T, i, j int) (T, T) {
	u, v = u-o.pivot[i], v-o.pivot[j]
	return T(T(o.cos*u) - T(o.sin*v) + o.pivot[i]), T(T(o.sin*u) + T(o.cos*v) + o.pivot[j])
}

func (o *constants[T]) lessPivot(x, y, z T) (T, T, T) {
	return x - o.pivot[0], y - o.pivot[1], z - o.pivot[2]
}

func (o *constants[T]) plusPivot(x, y, z T) (T, T, T) {
	return T(x + o.pivot[0]), T(y + o.pivot[1]), T(z + o.pivot[2])
}

// row returns coordinate i of the matrix times a position.
func (o *constants[T]) row(i int, x, y, z T) T {
	return T(T(o.matrix[i][0]*x) + T(o.matrix[i][1]*y) + T(o.matrix[i][2]*z))
}

// axisOrder says which axes a kernel calls x, y and z.
type axisOrder [3]int

var xyz = axisOrder{0, 1, 2}

// axes puts the axis of turnX, turnY or turnZ last.
func (f form) axes() axisOrder {
	u, v := f.plane()
	return axisOrder{u, v, int(f - turnX)}
}

// along returns a copy with the pivot and the shift in another order.
func (o *constants[T]) along(axes axisOrder) *constants[T] {
	reordered := *o
	for to, from := range axes {
		reordered.pivot[to], reordered.shift[to] = o.pivot[from], o.shift[from]
	}
	return &reordered
}

func load[T float](position []float64, axes axisOrder) (x, y, z T) {
	return T(position[axes[0]]), T(position[axes[1]]), T(position[axes[2]])
}

func store[T float](position []float64, axes axisOrder, x, y, z T) {
	position[axes[0]], position[axes[1]], position[axes[2]] = float64(x), float64(y), float64(z)
}
