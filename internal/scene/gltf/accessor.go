package gltf

import (
	"math"

	"ulpscope/internal/scene"
)

// Component types.
const (
	signedByte    = 5120
	unsignedByte  = 5121
	signedShort   = 5122
	unsignedShort = 5123
	unsignedInt   = 5125
	float         = 5126
)

var (
	componentSizes = map[int]int{signedByte: 1, unsignedByte: 1, signedShort: 2, unsignedShort: 2, unsignedInt: 4, float: 4}
	fullScale      = map[int]float64{signedByte: 127, unsignedByte: 255, signedShort: 32767, unsignedShort: 65535}
	typeWidths     = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
)

// accessor is typed data whose bounds have been checked. After a fault it has no elements.
type accessor struct {
	*value
	data          []byte
	count, stride int
	component     int
	size, width   int     // the bytes in a component, and the components in an element
	scale         float64 // what a normalised integer is divided by; otherwise 0
	sealed        bool    // compressed, so that data is absent
}

// accessor follows a reference to one. Its elements must have from least to most components.
func (f *File) accessor(ref *value, least, most int) *accessor {
	v := ref.follow("accessors")
	a := f.accessors[v.index]
	if a == nil {
		a = describe(v)
		if spent := f.spent; f.doc.err == nil {
			if f.load(a); f.spent == spent {
				f.borrowed = append(f.borrowed, v.index)
			}
		}
		f.accessors[v.index] = a
	}
	if a.width < least || a.width > most {
		v.get("type").fail("%q does not suit %s", v.get("type").text(), ref.path())
	}
	if f.doc.err != nil {
		return &accessor{value: v}
	}
	return a
}

// forget drops the accessors that cost nothing to load again.
func (f *File) forget() {
	for _, index := range f.borrowed {
		delete(f.accessors, index)
	}
	f.borrowed = f.borrowed[:0]
}

func describe(v *value) *accessor {
	a := &accessor{value: v, count: v.get("count").whole(), component: v.get("componentType").whole()}
	a.size, a.width = componentSizes[a.component], typeWidths[v.get("type").text()]
	if a.size == 0 {
		v.get("componentType").fail("%d is not a component type", a.component)
	}
	if v.get("normalized").raw == true {
		a.scale = fullScale[a.component]
	}
	a.stride = a.size * a.width
	return a
}

func (f *File) load(a *accessor) {
	element, sparse := a.stride, a.get("sparse")
	if a.get("bufferView").exists() {
		f.attach(a, a.value)
	}
	if a.sealed || a.data != nil && !sparse.exists() || !f.spend(a.value, a.count*element) {
		return
	}
	dense := make([]byte, a.count*element)
	for i := 0; a.data != nil && i < a.count; i++ {
		copy(dense[i*element:], a.element(i))
	}
	if a.data, a.stride = dense, element; sparse.exists() {
		f.substitute(a, sparse)
	}
}

// attach points a at the bytes that source's bufferView and byteOffset name.
func (f *File) attach(a *accessor, source *value) {
	view := source.get("bufferView").follow("bufferViews")
	if a.sealed = meshopt(view) != nil; a.sealed {
		return
	}
	data, offset, element := f.bytesOf(view), source.get("byteOffset").whole(), a.size*a.width
	if stride := view.get("byteStride").whole(); stride >= element {
		a.stride = stride
	} else if stride != 0 {
		view.get("byteStride").fail("%d is less than the %d bytes of an element of %s", stride, element, source.path())
	}
	if need := offset + max(0, (a.count-1)*a.stride+element); need > len(data) {
		source.fail("its %d elements need %d bytes, but %s has %d. The file may be cut short",
			a.count, need, view.path(), len(data))
		return
	}
	a.data = data[offset:]
}

func (f *File) substitute(a *accessor, sparse *value) {
	count := sparse.get("count").whole()
	component := sparse.get("indices", "componentType").whole()
	places := &accessor{value: sparse.get("indices"), count: count, width: 1, component: component}
	places.size = componentSizes[places.component]
	places.stride = places.size
	values := *a
	values.count = count
	f.attach(places, places.value)
	f.attach(&values, sparse.get("values"))
	if a.sealed = places.sealed || values.sealed; a.sealed {
		return
	}
	for i, place := range f.indices(places, a.count) {
		copy(a.element(int(place)), values.element(i))
	}
}

// bytesOf returns the part of a buffer that a buffer view, or its compression extension, covers.
func (f *File) bytesOf(view *value) []byte {
	buffer := view.get("buffer").follow("buffers")
	offset, length := view.get("byteOffset").whole(), view.get("byteLength").whole()
	if f.doc.err != nil {
		return nil
	}
	data := f.buffers[buffer.index]
	if offset+length > len(data) {
		view.fail("it ends at byte %d, but %s has %d. The file may be cut short", offset+length, buffer.path(), len(data))
		return nil
	}
	return data[offset : offset+length]
}

// meshopt returns the compression extension of a buffer or a buffer view, or nil.
func meshopt(v *value) *value {
	for _, name := range []string{"EXT_meshopt_compression", "KHR_meshopt_compression"} {
		if extension := v.get("extensions", name); extension.exists() {
			return extension
		}
	}
	return nil
}

func (a *accessor) element(i int) []byte { return a.data[i*a.stride:][:a.size*a.width] }

func (a *accessor) number(i, component int) float64 {
	var x float64
	switch data := a.data[i*a.stride+component*a.size:]; a.component {
	case float:
		return float64(math.Float32frombits(le.Uint32(data)))
	case signedByte:
		x = float64(int8(data[0]))
	case unsignedByte:
		x = float64(data[0])
	case signedShort:
		x = float64(int16(le.Uint16(data)))
	case unsignedShort:
		x = float64(le.Uint16(data))
	default:
		x = float64(le.Uint32(data))
	}
	return a.normalise(x)
}

func (a *accessor) normalise(x float64) float64 {
	if a.scale == 0 {
		return x
	}
	return max(x/a.scale, -1)
}

// step returns the distance between the values of an integer accessor, or 0.
func (a *accessor) step() float64 {
	if a.component == float {
		return 0
	}
	return a.normalise(1)
}

// vec returns up to the first three components of an element.
func (a *accessor) vec(i int) (v scene.Vec) {
	for component := range min(a.width, 3) {
		v[component] = a.number(i, component)
	}
	return v
}

// position reads an element that must be finite.
func (a *accessor) position(i int, v *scene.Vec) {
	v[0], v[1], v[2] = a.number(i, 0), a.number(i, 1), a.number(i, 2)
	if !(math.Abs(v[0])+math.Abs(v[1])+math.Abs(v[2]) <= scene.MaxCoordinate) {
		a.fail("element %d is (%g, %g, %g), which is not finite and below %g. Mend or remove it",
			i, v[0], v[1], v[2], scene.MaxCoordinate)
	}
}

// box returns the bounds that the accessor declares.
func (a *accessor) box() (box scene.Box) {
	if !a.get("min").exists() || !a.get("max").exists() {
		a.fail("compressed positions need min and max. Export it again")
	}
	a.get("min").numbers(box.Min[:])
	a.get("max").numbers(box.Max[:])
	for axis := range 3 {
		box.Min[axis], box.Max[axis] = a.normalise(box.Min[axis]), a.normalise(box.Max[axis])
	}
	return box
}

// indices returns the elements of a scalar accessor, which must all be below limit.
func (f *File) indices(a *accessor, limit int) []uint32 {
	if a.component != unsignedByte && a.component != unsignedShort && a.component != unsignedInt {
		a.get("componentType").fail("indices must be unsigned integers")
	}
	if !f.spend(a.value, 4*a.count) {
		return nil
	}
	indices, data, stride, size := make([]uint32, a.count), a.data, a.stride, a.size
	for i := range indices {
		var index uint32
		switch size {
		case 1:
			index = uint32(data[i*stride])
		case 2:
			index = uint32(le.Uint16(data[i*stride:]))
		default:
			index = le.Uint32(data[i*stride:])
		}
		if indices[i] = index; int(index) >= limit {
			a.fail("index %d is %d, but there are only %d vertices. Export it again", i, index, limit)
			return nil
		}
	}
	return indices
}
