"""Stylised looks. They read the same channels as the realistic ones."""
