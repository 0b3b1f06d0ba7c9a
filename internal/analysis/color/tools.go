// Package color compares the formats that pack a colour.
package color

import "ulpscope/internal/tool"

// Tools are this package's tools.
var Tools []*tool.Tool
