package level

import "ulpscope/internal/tool"

var glossary = tool.Glossary{
	Values: []tool.Term{
		{Name: "objects vertices triangles", Meaning: "Counts. The last two cover every instance."},
		{Name: "min max", Meaning: "World bounds of the vertices that elements use, without skinning, morphing or animation. " +
			"All lengths are in world units."},
		{Name: "offset", Meaning: "What is subtracted from world positions."},
		{Name: "stray_objects", Meaning: "How many objects lie apart from the main cluster."},
		{Name: "ulp_before ulp_after", Meaning: "The gap in `format` at the main cluster's largest coordinate, now and once centred; " +
			"`inf` beyond the format's range."},
		{Name: "collapsed_before collapsed_after", Meaning: "Triangles that have no area once their world positions are rounded to `format`."},
		{Name: "shared_vertices", Meaning: "Positions that several objects use."},
		{Name: "split_vertices split_vertices_literal", Meaning: "Shared positions that differ afterwards, with translation + vertex " +
			"summed in float32: in the download, and if each object were centred by itself."},
		{Name: "max_moved", Meaning: "The most that a vertex moves along any axis in the GLB, apart from the offset."},
		{Name: "file_resolution", Meaning: "The coarsest step in which the file holds the main cluster's vertices."},
	},
	Tables: []tool.Term{
		{Name: "objects", Meaning: "Every object. `inflation` is how much wider a sphere about its pivot must be than one about its centre."},
		{Name: "strays", Meaning: "The objects apart from the main cluster, and where they end up."},
		{Name: "seams", Meaning: "How many shared vertices part by each method, and the widest crack."},
	},
	Warnings: []tool.Term{
		{Name: "strays", Meaning: "Some objects lie apart from the main cluster."},
		{Name: "backdrop", Meaning: "A sky box or a ground plane is set aside."},
		{Name: "compressed", Meaning: "Draco or meshopt meshes move whole, and are not searched for seams or collapsed triangles."},
		{Name: "moved-whole", Meaning: "Skinned, animated or attached meshes keep their pivots."},
		{Name: "far-parent", Meaning: "A parent must keep a pivot that lies far from its children."},
		{Name: "seams", Meaning: "Shared vertices part in the GLB."},
		{Name: "digits-lost", Meaning: "Saving the file rounded its vertices by more than `tolerance`."},
		{Name: "still-coarse", Meaning: "`ulp_after` exceeds `tolerance`."},
		{Name: "vertices-move", Meaning: "The GLB moves a vertex of the main cluster by more than `ulp_after`, and than float32's gap there."},
		{Name: "glb-is-float32", Meaning: "`format` is finer than a GLB can hold."},
		{Name: "files-missing", Meaning: "Textures or an MTL did not come with the model."},
		{Name: "looks-dropped", Meaning: "The GLB cannot carry some of an MTL's maps."},
	},
	Limits: []tool.Term{
		{Name: "objects", Meaning: "100,000, with no coordinate beyond 10³⁷."},
		{Name: "parts", Meaning: "150,000 glTF primitives, or uses of materials in OBJ objects."},
		{Name: "OBJ", Meaning: "30 million vertices, 60 million triangles, 16 MiB a line. " +
			"A concave face of more than 1,024 corners is cut as a fan."},
		{Name: "JSON", Meaning: "200,000 glTF nodes, and 2 million entries. An object or list of up to 1 KiB, such as a node, is one entry."},
		{Name: "geometry", Meaning: "Unpacked from glTF: 64 MiB plus 24 times the file's size, and 3 GiB at most."},
		{Name: "instances", Meaning: "100 million vertices and triangles in all, plus 16 for each byte of the file."},
		{Name: "seams", Meaning: "2 million vertices in copies of meshes are searched. Past that, the counts are marked found."},
	},
}
