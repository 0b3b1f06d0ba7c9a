package gltf

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"path"
	"strings"

	"ulpscope/internal/scene"
)

const (
	textureTransform = "KHR_texture_transform"
	clampToEdge      = 33071
)

type writtenMaterial struct {
	index      int
	isTextured bool
}

// imageKey is a file, and the file that gives it its alpha, if any. Either may be empty.
type imageKey struct{ file, opacity string }

type textureKey struct {
	image   int
	clamped bool
}

func (w *writer) addMaterials(level *scene.Level) error {
	known := map[string]scene.Material{}
	for _, material := range level.Materials {
		known[material.Name] = material
	}
	for _, o := range level.Objects {
		for _, part := range o.Mesh.Parts {
			if _, made := w.materials[part.Material]; made || part.Material == "" {
				continue
			}
			material, isKnown := known[part.Material]
			if !isKnown {
				material = scene.PlainMaterial(part.Material)
			}
			if err := w.addMaterial(material); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *writer) addMaterial(m scene.Material) error {
	pbr := object{"baseColorFactor": m.Colour, "metallicFactor": m.Metallic, "roughnessFactor": m.Roughness}
	material := object{"name": m.Name, "pbrMetallicRoughness": pbr}
	if m.Emissive != [3]float64{} {
		material["emissiveFactor"] = m.Emissive
	}
	if m.Colour[3] < 1 || m.OpacityMap.File != "" {
		material["alphaMode"] = "BLEND"
	}
	base := m.ColourMap
	if base.File == "" && m.OpacityMap.File != "" {
		base.Tiling = m.OpacityMap.Tiling
	}
	var written writtenMaterial
	for _, slot := range []struct {
		owner   object
		name    string
		texture scene.Texture
		opacity string
	}{
		{pbr, "baseColorTexture", base, m.OpacityMap.File},
		{material, "normalTexture", m.NormalMap, ""},
		{material, "emissiveTexture", m.EmissiveMap, ""},
	} {
		key := imageKey{slot.texture.File, slot.opacity}
		if key == (imageKey{}) {
			keepName(slot.owner, slot.name, slot.texture.Ref)
			continue
		}
		source, err := w.image(key)
		if err != nil {
			return err
		}
		slot.owner[slot.name] = w.textureInfo(source, slot.texture.Tiling)
		written.isTextured = true
	}
	if normal, has := material["normalTexture"].(object); has && m.NormalMap.Strength != 1 {
		normal["scale"] = m.NormalMap.Strength
	}
	written.index = w.add("materials", material)
	w.materials[m.Name] = written
	return w.work.Did(500)
}

// keepName puts a missing texture in the material's extras, since readers refuse a GLB that refers to a
// file which they cannot load.
func keepName(owner object, slot, ref string) {
	if ref == "" {
		return
	}
	extras, has := owner["extras"].(object)
	if !has {
		extras = object{}
		owner["extras"] = extras
	}
	extras[slot] = ref
}

func (w *writer) textureInfo(source int, tiling scene.Tiling) object {
	key := textureKey{source, tiling.Clamped}
	index, made := w.textures[key]
	if !made {
		texture := object{"source": source}
		if tiling.Clamped {
			texture["sampler"] = 0
			w.doc.root["samplers"] = []any{object{"wrapS": clampToEdge, "wrapT": clampToEdge}}
		}
		index = w.add("textures", texture)
		w.textures[key] = index
	}
	info := object{"index": index}
	if tiling.Scale != scene.Untiled.Scale || tiling.Offset != scene.Untiled.Offset {
		// glTF's v runs down from the top, so it is 1 − v both before and after the tiling.
		offset := []float64{tiling.Offset[0], 1 - tiling.Scale[1] - tiling.Offset[1]}
		info["extensions"] = object{textureTransform: object{"scale": tiling.Scale[:], "offset": offset}}
		w.doc.root["extensionsUsed"] = []any{textureTransform}
	}
	return info
}

// image embeds a picture once, and returns its index.
func (w *writer) image(key imageKey) (int, error) {
	if key.opacity == key.file {
		key.opacity = ""
	}
	if index, made := w.images[key]; made {
		return index, nil
	}
	name, load := key.file, func() ([]byte, error) { return readFile(w.work, w.upload.Files, key.file) }
	if key.opacity != "" {
		name, load = key.opacity, func() ([]byte, error) { return w.withAlpha(key) }
	}
	data, err := load()
	if err != nil {
		return 0, err
	}
	view := w.add("bufferViews", object{"buffer": 0, "byteOffset": w.bin.addBytes(data, 0), "byteLength": len(data)})
	name = strings.TrimSuffix(path.Base(name), path.Ext(name))
	w.images[key] = w.add("images", object{"name": name, "mimeType": scene.ImageType(data), "bufferView": view})
	return w.images[key], nil
}

// withAlpha makes a PNG of a colour map, or of white, whose alpha is an opacity map's own alpha or else its grey.
func (w *writer) withAlpha(key imageKey) ([]byte, error) {
	opacity, err := w.decode(key.opacity)
	if err != nil {
		return nil, err
	}
	colours, size := image.Image(image.White), opacity.Bounds().Size()
	if key.file != "" {
		if colours, err = w.decode(key.file); err != nil {
			return nil, err
		}
		size = colours.Bounds().Size()
	}
	solid, canTell := opacity.(interface{ Opaque() bool })
	hasAlpha := canTell && !solid.Opaque()
	from := opacity.Bounds().Size()
	merged := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			pixel := color.NRGBAModel.Convert(colours.At(x, y)).(color.NRGBA)
			grey, _, _, alpha := opacity.At(x*from.X/size.X, y*from.Y/size.Y).RGBA()
			if !hasAlpha {
				alpha = grey
			}
			pixel.A = uint8(alpha >> 8)
			merged.SetNRGBA(x, y, pixel)
		}
		if err := w.work.Did(4 * size.X); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, merged)
	return out.Bytes(), err
}

func (w *writer) decode(name string) (image.Image, error) {
	picture, _ := w.upload.Picture(name)
	decoded, err := picture.Decode(w.work)
	if decoded == nil && err == nil {
		err = scene.Faultf("%s is damaged, so its material's opacity cannot be kept. Save the image again.", name)
	}
	return decoded, err
}
