"""Pictures of results: their geometry and colours, and matplotlib drawings for export."""
