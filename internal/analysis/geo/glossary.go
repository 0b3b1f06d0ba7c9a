package geo

import "ulpscope/internal/tool"

var glossary = tool.Glossary{
	Values: []tool.Term{
		{Name: "latitude longitude", Meaning: "The place as it was read, in degrees."},
		{
			Name:    "f32_north f32_east f64_north f64_east",
			Meaning: "The step on the ground, in metres, of degrees kept in floats or doubles.",
		},
		{Name: "e7_north e7_east", Meaning: "The same for integers of 10⁻⁷ degree."},
		{Name: "decimal_north decimal_east", Meaning: "The same for `digits` decimal places."},
		{
			Name:    "ecef ecef_f32",
			Meaning: "The place in metres from the Earth's centre, and a float's gap at its largest coordinate.",
		},
		{
			Name:    "mercator",
			Meaning: "The place on Web Mercator's map. It and its steps are given only within ±85.06°.",
		},
		{Name: "mercator_north mercator_east", Meaning: "The step on the ground of that x and y kept in floats."},
		{Name: "f32_error", Meaning: "The farthest that floats move a place here: half a cell's diagonal."},
		{Name: "smallest", Meaning: "The smallest form, other than text, whose worst error is within `tolerance`."},
		{Name: "digits_needed", Meaning: "The fewest decimal places whose worst error is within `tolerance`."},
	},
	Tables: []tool.Term{
		{Name: "forms", Meaning: "Each form's size, steps and worst error, and how far it moves this place."},
	},
	Limits: []tool.Term{
		{Name: "at", Meaning: "400 characters. Heights are not taken: the place is on the ellipsoid."},
	},
}
