// Package geo answers how finely a latitude and longitude can be stored.
package geo

import "ulpscope/internal/tool"

// Tools are this package's tools.
var Tools []*tool.Tool
