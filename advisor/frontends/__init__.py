"""Thin front ends over `Conversation`: the command line, the chats and the MCP server."""
