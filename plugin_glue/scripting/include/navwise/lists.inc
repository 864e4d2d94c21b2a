/**
 * Navwise: reading and writing lists of enum structs.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_lists_included
 #endinput
#endif
#define _navwise_lists_included

#include <navwise/extension>

/**
 * Copies one item out of a list that a native has filled.
 *
 * A native sees only an item's size, so it cannot tell a NavwiseLink from a NavwiseHidingSpot, or
 * NavwiseAreaDistance, NavwiseVisibleArea and NavwiseSkipped from one another.
 *
 * @param list          Items, one after another.
 * @param index         Which item, from 0.
 * @param item          Enum struct or vector to fill.
 * @param size          sizeof(item).
 * @error               The native filled the list with items of another size, or the index lies
 *                      outside the list.
 */
native void Navwise_ListGet(const any[] list, int index, any[] item, int size);

/**
 * Copies one item into a list that a native will read.
 *
 * @param list          Items, one after another.
 * @param index         Which item, from 0.
 * @param item          Enum struct or vector to copy.
 * @param size          sizeof(item).
 */
stock void Navwise_ListSet(any[] list, int index, const any[] item, int size)
{
	for (int i = 0; i < size; i++)
	{
		list[index * size + i] = item[i];
	}
}
